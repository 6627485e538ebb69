BB0:
	v_fma_mixlo_f16 v2, 0, v2, neg(0)                           ; cc210002 820204ff 3c000000
	v_fma_mixlo_f16 v0, 0, v3, neg(0)                           ; cc210000 820206ff 3c000000
	v_mov_b32_sdwa v1, 0 dst_sel:WORD_0 dst_unused:UNUSED_PRESERVE src0_sel:DWORD ; 7e0202f9 00861480
	v_mov_b32_sdwa v3, 0 dst_sel:WORD_0 dst_unused:UNUSED_PRESERVE src0_sel:DWORD ; 7e0602f9 00861480
	v_mov_b32_sdwa v4, 0 dst_sel:WORD_0 dst_unused:UNUSED_PRESERVE src0_sel:DWORD ; 7e0802f9 00861480
	v_mov_b32_sdwa v5, 0 dst_sel:WORD_0 dst_unused:UNUSED_PRESERVE src0_sel:DWORD ; 7e0a02f9 00861480
	s_mov_b32 s0, 0                                             ; be800380
BB1:
	s_cmpk_ge_i32 s0, 0x100                                     ; b3000100
	s_cbranch_scc1 BB5                                          ; bf85006f
BB4:
	s_mov_b32 s4, s2                                            ; be840302
	s_movk_i32 s5, 0x8000                                       ; b0058000
	s_load_dwordx4 s[4:7], s[4:5], null                         ; f4080102 fa000000
	s_lshl_b32 s1, s0, 5                                        ; 8f018500
	s_waitcnt lgkmcnt(0)                                        ; bf8cc07f
	s_clause 0x1                                                ; bfa10001
	s_buffer_load_dwordx4 s[8:11], s[4:7], s1                   ; f4280202 02000000
	s_buffer_load_dwordx4 s[12:15], s[4:7], s1 offset:0x10      ; f4280302 02000010
	s_add_u32 s3, s1, 32                                        ; 8003a001
	s_buffer_load_dwordx4 s[16:19], s[4:7], s3                  ; f4280402 06000000
	s_add_u32 s3, 48, s1                                        ; 800301b0
	s_buffer_load_dwordx4 s[20:23], s[4:7], s3                  ; f4280502 06000000
	s_add_u32 s3, s1, 64                                        ; 8003c001
	s_buffer_load_dwordx4 s[24:27], s[4:7], s3                  ; f4280602 06000000
	s_add_i32 s3, 0x50, s1                                      ; 810301ff 00000050
	s_buffer_load_dwordx4 s[28:31], s[4:7], s3                  ; f4280702 06000000
	s_add_i32 s3, s1, 0x60                                      ; 8103ff01 00000060
	s_buffer_load_dwordx4 s[32:35], s[4:7], s3                  ; f4280802 06000000
	s_addk_i32 s1, 0x70                                         ; b7810070
	s_waitcnt lgkmcnt(0)                                        ; bf8cc07f
	v_cvt_f16_f32_e32 v6, s8                                    ; 7e0c1408
	v_sub_f16_e32 v6, v2, v6                                    ; 660c0d02
	v_cvt_f16_f32_e32 v7, s9                                    ; 7e0e1409
	v_sub_f16_e32 v7, v0, v7                                    ; 660e0f00
	v_cvt_f16_f32_e32 v8, s12                                   ; 7e10140c
	v_cvt_f16_f32_e32 v9, s13                                   ; 7e12140d
	v_cvt_f16_f32_e32 v10, s14                                  ; 7e14140e
	v_mul_f16_e32 v6, v6, v6                                    ; 6a0c0d06
	v_fmac_f16_e32 v6, v7, v7                                   ; 6c0c0f07
	v_cvt_f16_f32_e32 v7, s10                                   ; 7e0e140a
	v_cvt_f16_f32_e32 v11, s16                                  ; 7e161410
	v_cvt_f16_f32_e32 v12, s17                                  ; 7e181411
	v_cvt_f16_f32_e32 v13, s18                                  ; 7e1a1412
	v_cvt_f16_f32_e32 v14, s19                                  ; 7e1c1413
	v_fma_f16 v6, v6, -v7, 1.0                                  ; d74b0006 43ca0f06
	v_cvt_f16_f32_e32 v7, s20                                   ; 7e0e1414
	v_cvt_f16_f32_e32 v15, s21                                  ; 7e1e1415
	v_cvt_f16_f32_e32 v16, s22                                  ; 7e201416
	v_mul_f16_e32 v6, v6, v6                                    ; 6a0c0d06
	v_cvt_f16_f32_e32 v17, s11                                  ; 7e22140b
	v_mul_f16_e32 v6, v6, v17                                   ; 6a0c2306
	v_cvt_f16_f32_e32 v17, s24                                  ; 7e221418
	v_cvt_f16_f32_e32 v18, s25                                  ; 7e241419
	v_cvt_f16_f32_e32 v19, s26                                  ; 7e26141a
	v_cvt_f16_f32_e32 v20, s27                                  ; 7e28141b
	v_fmac_f16_e32 v1, v6, v8                                   ; 6c021106
	v_cvt_f16_f32_e32 v8, s28                                   ; 7e10141c
	v_cvt_f16_f32_e32 v21, s29                                  ; 7e2a141d
	v_cvt_f16_f32_e32 v22, s30                                  ; 7e2c141e
	s_buffer_load_dwordx4 s[4:7], s[4:7], s1                    ; f4280102 02000000
	v_cvt_f16_f32_e32 v23, s32                                  ; 7e2e1420
	v_fmac_f16_e32 v3, v6, v9                                   ; 6c061306
	v_fmac_f16_e32 v4, v6, v10                                  ; 6c081506
	v_add_f16_e32 v5, v5, v6                                    ; 640a0d05
	v_sub_f16_e32 v6, v2, v11                                   ; 660c1702
	v_sub_f16_e32 v12, v0, v12                                  ; 66181900
	v_mul_f16_e32 v6, v6, v6                                    ; 6a0c0d06
	v_fmac_f16_e32 v6, v12, v12                                 ; 6c0c190c
	v_fma_f16 v6, v6, -v13, 1.0                                 ; d74b0006 43ca1b06
	v_mul_f16_e32 v6, v6, v6                                    ; 6a0c0d06
	v_mul_f16_e32 v6, v6, v14                                   ; 6a0c1d06
	v_fmac_f16_e32 v1, v6, v7                                   ; 6c020f06
	v_fmac_f16_e32 v3, v6, v15                                  ; 6c061f06
	v_fmac_f16_e32 v4, v6, v16                                  ; 6c082106
	v_add_f16_e32 v5, v5, v6                                    ; 640a0d05
	v_sub_f16_e32 v6, v2, v17                                   ; 660c2302
	v_sub_f16_e32 v7, v0, v18                                   ; 660e2500
	v_mul_f16_e32 v6, v6, v6                                    ; 6a0c0d06
	v_fmac_f16_e32 v6, v7, v7                                   ; 6c0c0f07
	v_fma_f16 v6, v6, -v19, 1.0                                 ; d74b0006 43ca2706
	v_mul_f16_e32 v6, v6, v6                                    ; 6a0c0d06
	v_mul_f16_e32 v6, v6, v20                                   ; 6a0c2906
	v_fmac_f16_e32 v1, v6, v8                                   ; 6c021106
	v_fmac_f16_e32 v3, v6, v21                                  ; 6c062b06
	v_fmac_f16_e32 v4, v6, v22                                  ; 6c082d06
	v_add_f16_e32 v24, v5, v6                                   ; 64300d05
	v_sub_f16_e32 v25, v2, v23                                  ; 66322f02
	v_cvt_f16_f32_e32 v26, s33                                  ; 7e341421
	v_sub_f16_e32 v26, v0, v26                                  ; 66343500
	v_mul_f16_e32 v25, v25, v25                                 ; 6a323319
	v_fmac_f16_e32 v25, v26, v26                                ; 6c32351a
	v_cvt_f16_f32_e32 v26, s34                                  ; 7e341422
	v_fma_f16 v25, v25, -v26, 1.0                               ; d74b0019 43ca3519
	v_mul_f16_e32 v25, v25, v25                                 ; 6a323319
	v_cvt_f16_f32_e32 v26, s35                                  ; 7e341423
	v_mul_f16_e32 v25, v25, v26                                 ; 6a323519
	s_waitcnt lgkmcnt(0)                                        ; bf8cc07f
	v_cvt_f16_f32_e32 v26, s4                                   ; 7e341404
	v_fmac_f16_e32 v1, v25, v26                                 ; 6c023519
	v_cvt_f16_f32_e32 v26, s5                                   ; 7e341405
	v_fmac_f16_e32 v3, v25, v26                                 ; 6c063519
	v_cvt_f16_f32_e32 v26, s6                                   ; 7e341406
	v_fmac_f16_e32 v4, v25, v26                                 ; 6c083519
	v_add_f16_e32 v5, v24, v25                                  ; 640a3318
	s_add_u32 s0, s0, 4                                         ; 80008400
	s_branch BB1                                                ; bf82ff8f
BB5:
	s_mov_b32 s0, 0x3b800000                                    ; be8003ff 3b800000
	v_fma_mix_f32 v2, s0, v1, neg(0) op_sel_hi:[0,1,0]          ; cc200002 92020200
	v_fma_mix_f32 v3, s0, v3, neg(0) op_sel_hi:[0,1,0]          ; cc200003 92020600
	v_fma_mix_f32 v4, s0, v4, neg(0) op_sel_hi:[0,1,0]          ; cc200004 92020800
	v_fma_mix_f32 v0, s0, v5, neg(0) op_sel_hi:[0,1,0]          ; cc200000 92020a00
	v_cvt_pkrtz_f16_f32_e32 v1, v2, v3                          ; 5e020702
	v_cvt_pkrtz_f16_f32_e32 v0, v4, v0                          ; 5e000104
	exp mrt0 v1, v1, v0, v0 done compr vm                       ; f8001c0f 80800001
	s_endpgm                                                    ; bf810000



Pixel Shader:
*** SHADER STATS ***
Driver pipeline hash: 15396605726821045271
SGPRs: 128
VGPRs: 32
Spilled SGPRs: 0
Spilled VGPRs: 0
Code size: 572
LDS size: 0
Scratch size: 0
Subgroups per SIMD: 32
Hash: 3686963314
Instructions: 114
Copies: 8
Branches: 2
Latency: 4540
Inverse Throughput: 1176
VMEM Clause: 0
SMEM Clause: 8
Pre-Sched SGPRs: 12
Pre-Sched VGPRs: 8
********************
