BB0:
	s_mov_b32 s0, s3                                            ; be800303
	s_movk_i32 s3, 0x8000                                       ; b0038000
	s_load_dwordx4 s[4:7], s[2:3], null                         ; f4080101 fa000000
	s_mov_b32 m0, s0                                            ; befc0300
	v_interp_p1_f32_e32 v2, v0, attr0.x                         ; c8080000
	v_interp_p2_f32_e32 v2, v1, attr0.x                         ; c8090001
	s_waitcnt lgkmcnt(0)                                        ; bf8cc07f
	s_buffer_load_dword s0, s[4:7], 0x10                        ; f4200002 fa000010
	s_waitcnt lgkmcnt(0)                                        ; bf8cc07f
	v_cmp_gt_f32_e32 vcc, s0, v2                                ; 7c080400
	s_andn2_b64 exec, exec, vcc                                 ; 8afe6a7e
	s_cbranch_scc0 BB54                                         ; bf840079
	s_buffer_load_dword s0, s[4:7], null                        ; f4200002 fa000000
	v_interp_p1_f32_e32 v3, v0, attr0.y                         ; c80c0100
	v_interp_p2_f32_e32 v3, v1, attr0.y                         ; c80d0101
	v_interp_p1_f32_e32 v4, v0, attr0.w                         ; c8100300
	v_interp_p2_f32_e32 v4, v1, attr0.w                         ; c8110301
	s_waitcnt lgkmcnt(0)                                        ; bf8cc07f
	s_cmp_lt_i32 0, s0                                          ; bf040080
	s_cbranch_scc0 BB31                                         ; bf840028
BB1:
	v_interp_p1_f32_e32 v0, v0, attr0.z                         ; c8000200
	v_interp_p2_f32_e32 v0, v1, attr0.z                         ; c8010201
	s_mov_b32 s0, 0                                             ; be800380
BB2:
	s_buffer_load_dword s1, s[4:7], 0x4                         ; f4200042 fa000004
	s_waitcnt lgkmcnt(0)                                        ; bf8cc07f
	s_cmp_ge_i32 s0, s1                                         ; bf030100
	s_cbranch_scc1 BB30                                         ; bf85001e
BB5:
	s_mov_b64 s[8:9], exec                                      ; be88047e
	v_cmpx_lt_f32_e32 v3, v2                                    ; 7c220503
BB6:
	v_mul_f32_e32 v1, 0.15915494, v2                            ; 100204f8
	v_sin_f32_e32 v1, v1                                        ; 7e026b01
	v_add_f32_e32 v3, v3, v1                                    ; 06060303
BB8:
	s_andn2_b64 exec, s[8:9], exec                              ; 8afe7e08
	s_cbranch_execz BB27                                        ; bf880014
BB9:
	s_mov_b32 s1, 0                                             ; be810380
	s_mov_b64 s[10:11], exec                                    ; be8a047e
BB10:
	v_cvt_i32_f32_e32 v1, v0                                    ; 7e021100
	s_mov_b64 s[12:13], exec                                    ; be8c047e
	v_cmpx_ge_i32_e32 s1, v1                                    ; 7d2c0201
BB11:
	s_andn2_b64 s[12:13], s[12:13], exec                        ; 8a8c7e0c
	s_cbranch_scc0 BB27                                         ; bf84000d
BB18:
	s_mov_b64 exec, s[12:13]                                    ; befe040c
	s_buffer_load_dwordx2 s[12:13], s[4:7], 0x14                ; f4240302 fa000014
	s_waitcnt lgkmcnt(0)                                        ; bf8cc07f
	v_fma_f32 v2, s12, v2, v3                                   ; d54b0002 040e040c
	v_cmp_lt_f32_e32 vcc, s13, v2                               ; 7c02040d
	s_and_saveexec_b64 s[12:13], vcc                            ; be8c246a
BB19:
	s_andn2_b64 s[12:13], s[12:13], exec                        ; 8a8c7e0c
	s_cbranch_scc0 BB27                                         ; bf840003
BB26:
	s_mov_b64 exec, s[12:13]                                    ; befe040c
	s_add_u32 s1, s1, 1                                         ; 80018101
	s_branch BB10                                               ; bf82ffee
BB27:
BB29:
	s_mov_b64 exec, s[8:9]                                      ; befe0408
	s_add_u32 s0, s0, 1                                         ; 80008100
	s_branch BB2                                                ; bf82ffdd
BB30:
	v_mov_b32_e32 v8, v2                                        ; 7e100302
	s_branch BB42                                               ; bf820014
BB31:
	v_cvt_i32_f32_e32 v0, v4                                    ; 7e001104
	s_mov_b64 s[0:1], exec                                      ; be80047e
BB32:
	v_readfirstlane_b32 s8, v0                                  ; 7e100500
	s_mov_b64 s[10:11], exec                                    ; be8a047e
	v_cmpx_eq_i32_e32 s8, v0                                    ; 7d240008
	s_cbranch_execz BB40                                        ; bf88000b
BB33:
	s_mulk_i32 s8, 0x60                                         ; b8080060
	s_clause 0x1                                                ; bfa10001
	s_load_dwordx8 s[16:23], s[2:3], s8 offset:0x440            ; f40c0401 10000440
	s_load_dwordx4 s[12:15], s[2:3], s8 offset:0x490            ; f4080301 10000490
	s_waitcnt lgkmcnt(0)                                        ; bf8cc07f
	image_sample_lz v[8:11], v[2:3], s[16:23], s[12:15] dmask:0xf dim:SQ_RSRC_IMG_2D ; f09c0f08 00640802
	s_andn2_b64 s[10:11], s[10:11], exec                        ; 8a8a7e0a
	s_cbranch_scc0 BB41                                         ; bf840002
BB40:
	s_mov_b64 exec, s[10:11]                                    ; befe040a
	s_branch BB32                                               ; bf82ffef
BB41:
	s_mov_b64 exec, s[0:1]                                      ; befe0400
BB42:
	v_cvt_i32_f32_e32 v2, v4                                    ; 7e041104
	s_mov_b64 s[0:1], exec                                      ; be80047e
	v_cmpx_eq_i32_e32 1, v2                                     ; 7d240481
	s_cbranch_execz BB48                                        ; bf880009
BB43:
	s_clause 0x1                                                ; bfa10001
	s_load_dwordx8 s[8:15], s[2:3], 0x440                       ; f40c0201 fa000440
	s_load_dwordx4 s[16:19], s[2:3], 0x490                      ; f4080401 fa000490
	s_waitcnt vmcnt(0) lgkmcnt(0)                               ; bf8c0070
	image_sample_lz v3, [v8, v3], s[8:15], s[16:19] dmask:0x2 dim:SQ_RSRC_IMG_2D ; f09c020a 00820308 00000003
BB48:
	s_mov_b64 exec, s[0:1]                                      ; befe0400
	s_waitcnt vmcnt(0)                                          ; bf8c3f70
	v_mul_f32_e32 v0, 0x3fb8aa3b, v8                            ; 100010ff 3fb8aa3b
	v_exp_f32_e32 v0, v0                                        ; 7e004b00
	v_cmp_eq_i32_e32 vcc, 0, v2                                 ; 7d040480
	v_cndmask_b32_e32 v0, v8, v0, vcc                           ; 02000108
	v_cmp_lt_u32_e32 vcc, 1, v2                                 ; 7d820481
	v_cndmask_b32_e32 v2, v0, v3, vcc                           ; 02040700
	s_mov_b32 s0, 0                                             ; be800380
BB49:
	s_clause 0x1                                                ; bfa10001
	s_buffer_load_dword s1, s[4:7], 0x1c                        ; f4200042 fa00001c
	s_buffer_load_dword s8, s[4:7], 0x8                         ; f4200202 fa000008
	s_waitcnt lgkmcnt(0)                                        ; bf8cc07f
	v_fma_f32 v3, v3, v3, s1                                    ; d54b0003 00060703
	s_cmp_lt_i32 s8, s0                                         ; bf040008
	s_cbranch_scc0 BB52                                         ; bf84000c
BB50:
	s_clause 0x1                                                ; bfa10001
	s_load_dwordx8 s[8:15], s[2:3], 0x4a0                       ; f40c0201 fa0004a0
	s_load_dwordx4 s[0:3], s[2:3], 0x4f0                        ; f4080001 fa0004f0
	s_waitcnt lgkmcnt(0)                                        ; bf8cc07f
	image_sample_lz v0, [v3, v3], s[8:15], s[0:3] dmask:0x1 dim:SQ_RSRC_IMG_2D ; f09c010a 00020003 00000003
	s_waitcnt vmcnt(0)                                          ; bf8c3f70
	v_add_f32_e32 v2, v2, v0                                    ; 06040102
	s_branch BB53                                               ; bf820002
BB52:
	s_add_u32 s0, s0, 1                                         ; 80008100
	s_branch BB49                                               ; bf82ffe8
BB53:
	v_cvt_pkrtz_f16_f32_e32 v0, v2, v3                          ; 5e000702
	v_bfrev_b32_e32 v1, 60                                      ; 7e0270bc
	exp mrt0 v0, v0, v1, v1 done compr vm                       ; f8001c0f 80800100
	s_endpgm                                                    ; bf810000
BB54:
	exp null off, off, off, off done vm                         ; f8001890 80808080
	s_endpgm                                                    ; bf810000



Pixel Shader:
*** SHADER STATS ***
Driver pipeline hash: 6184935673604458189
SGPRs: 128
VGPRs: 16
Spilled SGPRs: 0
Spilled VGPRs: 0
Code size: 552
LDS size: 0
Scratch size: 0
Subgroups per SIMD: 32
Hash: 1948171242
Instructions: 115
Copies: 20
Branches: 16
Latency: 3727
Inverse Throughput: 233
VMEM Clause: 3
SMEM Clause: 9
Pre-Sched SGPRs: 22
Pre-Sched VGPRs: 6
********************
