BB0:
	s_mov_b64 s[0:1], exec                                      ; be80047e
	s_wqm_b64 exec, s[0:1]                                      ; befe0a00
	s_movk_i32 s3, 0x8000                                       ; b0038000
	s_clause 0x5                                                ; bfa10005
	s_load_dwordx4 s[4:7], s[2:3], 0x40                         ; f4080101 fa000040
	s_load_dwordx8 s[8:15], s[2:3], 0x80                        ; f40c0201 fa000080
	s_load_dwordx4 s[16:19], s[2:3], 0xd0                       ; f4080401 fa0000d0
	s_load_dwordx4 s[20:23], s[2:3], 0x50                       ; f4080501 fa000050
	s_load_dwordx8 s[24:31], s[2:3], 0xe0                       ; f40c0601 fa0000e0
	s_load_dwordx4 s[32:35], s[2:3], 0x130                      ; f4080801 fa000130
	v_cvt_u32_f32_e32 v2, v2                                    ; 7e040f02
	v_cvt_u32_f32_e32 v0, v3                                    ; 7e000f03
	v_lshrrev_b32_e32 v1, 1, v0                                 ; 2c020081
	v_lshrrev_b32_e32 v3, 1, v2                                 ; 2c060481
	v_lshl_add_u32 v1, v1, 2, v3                                ; d7460001 040d0501
	v_lshlrev_b32_e32 v1, 5, v1                                 ; 34020285
	s_waitcnt lgkmcnt(0)                                        ; bf8cc07f
	s_clause 0x1                                                ; bfa10001
	buffer_load_dwordx3 v[3:5], v1, s[4:7], 0 offen offset:16   ; e03c1010 80010301
	buffer_load_dwordx3 v[6:8], v1, s[4:7], 0 offen             ; e03c1000 80010601
	v_and_b32_e32 v1, 1, v2                                     ; 36020481
	v_and_b32_e32 v9, 1, v0                                     ; 36120081
	v_cvt_f32_u32_e64 v1, v1 div:2                              ; d5860001 18000101
	v_cvt_f32_u32_e64 v9, v9 div:2                              ; d5860009 18000109
	s_waitcnt vmcnt(0)                                          ; bf8c3f70
	v_fmac_f32_e32 v6, v1, v3                                   ; 560c0701
	v_fmac_f32_e32 v7, v9, v4                                   ; 560e0909
	image_sample v[12:15], v[6:7], s[8:15], s[16:19] dmask:0xf dim:SQ_RSRC_IMG_2D ; f0800f08 00820c06
	v_lshl_add_u32 v9, v0, 3, v2                                ; d7460009 04090700
	v_lshlrev_b32_e32 v9, 4, v9                                 ; 34121284
	s_mov_b64 exec, s[0:1]                                      ; befe0400
	s_mov_b64 s[0:1], exec                                      ; be80047e
	s_waitcnt vmcnt(0)                                          ; bf8c3f70
	buffer_store_dwordx4 v[12:15], v9, s[20:23], 0 offen glc    ; e0785000 80050c09
	s_wqm_b64 exec, s[0:1]                                      ; befe0a00
	v_add_f32_e32 v5, -0.5, v5                                  ; 060a0af1
	image_sample_b v[0:3], v[5:7], s[8:15], s[16:19] dmask:0xf dim:SQ_RSRC_IMG_2D ; f0940f08 00820005
	s_mov_b64 exec, s[0:1]                                      ; befe0400
	s_mov_b64 s[0:1], exec                                      ; be80047e
	s_waitcnt vmcnt(0)                                          ; bf8c3f70
	buffer_store_dwordx4 v[0:3], v9, s[20:23], 0 offen offset:1024 glc ; e0785400 80050009
	s_wqm_b64 exec, s[0:1]                                      ; befe0a00
	v_mov_b32_e32 v0, 0x33e01                                   ; 7e0002ff 00033e01
	image_sample_o v[0:3], [v0, v6, v7, v8], s[24:31], s[32:35] dmask:0xf dim:SQ_RSRC_IMG_3D ; f0c00f12 01060000 00080706
	s_mov_b64 exec, s[0:1]                                      ; befe0400
	s_waitcnt vmcnt(0)                                          ; bf8c3f70
	buffer_store_dwordx4 v[0:3], v9, s[20:23], 0 offen offset:2048 glc ; e0785800 80050009
	exp null off, off, off, off done vm                         ; f8001890 80808080
	s_endpgm                                                    ; bf810000



Pixel Shader:
*** SHADER STATS ***
Driver pipeline hash: 16098953275130798278
SGPRs: 128
VGPRs: 16
Spilled SGPRs: 0
Spilled VGPRs: 0
Code size: 280
LDS size: 0
Scratch size: 0
Subgroups per SIMD: 32
Hash: 1914856638
Instructions: 49
Copies: 8
Branches: 0
Latency: 1686
Inverse Throughput: 105
VMEM Clause: 7
SMEM Clause: 1
Pre-Sched SGPRs: 21
Pre-Sched VGPRs: 10
********************
