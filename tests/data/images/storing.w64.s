BB0:
	s_movk_i32 s3, 0x8000                                       ; b0038000
	s_clause 0x2                                                ; bfa10002
	s_load_dwordx4 s[4:7], s[2:3], 0x40                         ; f4080101 fa000040
	s_load_dwordx8 s[8:15], s[2:3], 0x380                       ; f40c0201 fa000380
	s_load_dwordx8 s[16:23], s[2:3], 0x3a0                      ; f40c0401 fa0003a0
	v_lshlrev_b32_e32 v1, 5, v0                                 ; 34020085
	s_waitcnt lgkmcnt(0)                                        ; bf8cc07f
	s_clause 0x1                                                ; bfa10001
	buffer_load_dwordx4 v[4:7], v1, s[4:7], 0 offen             ; e0381000 80010401
	buffer_load_dwordx2 v[2:3], v1, s[4:7], 0 offen offset:16   ; e0341010 80010201
	v_and_b32_e32 v1, 7, v0                                     ; 36020087
	v_lshrrev_b32_e32 v8, 3, v0                                 ; 2c100083
	v_add_nc_u32_e32 v10, -1, v1                                ; 4a1402c1
	v_add_nc_u32_e32 v11, -1, v8                                ; 4a1610c1
	v_mov_b32_e32 v9, 0                                         ; 7e120280
	v_mov_b32_e32 v13, 1                                        ; 7e1a0281
	s_waitcnt vmcnt(1)                                          ; bf8c3f71
	v_add_f32_e64 v16, -0.5, v4 mul:4                           ; d5030010 100208f1
	v_add_f32_e64 v17, -0.5, v5 mul:4                           ; d5030011 10020af1
	v_add_f32_e64 v18, -0.5, v6 mul:4                           ; d5030012 10020cf1
	v_add_f32_e64 v19, -0.5, v7 mul:4                           ; d5030013 10020ef1
	image_store v[16:19], v[10:11], s[8:15] dmask:0xf dim:SQ_RSRC_IMG_2D unorm glc ; f0203f08 0002100a
	s_waitcnt vmcnt(0)                                          ; bf8c3f70
	v_mul_f32_e32 v1, 0x40a00000, v2                            ; 100204ff 40a00000
	v_mul_f32_e32 v12, 0x40a00000, v3                           ; 101806ff 40a00000
	v_cvt_i32_f32_e32 v8, v1                                    ; 7e101101
	v_cvt_i32_f32_e32 v12, v12                                  ; 7e18110c
	image_atomic_add v0, v[8:9], s[16:23] dmask:0x1 dim:SQ_RSRC_IMG_2D unorm ; f0441108 00040008
	v_lshlrev_b32_e32 v0, 26, v0                                ; 3400009a
	image_atomic_umax v0, v[12:13], s[16:23] dmask:0x1 dim:SQ_RSRC_IMG_2D unorm ; f05c1108 0004000c
	s_endpgm                                                    ; bf810000



Compute Shader:
*** SHADER STATS ***
Driver pipeline hash: 12278410575406587750
SGPRs: 128
VGPRs: 24
Spilled SGPRs: 0
Spilled VGPRs: 0
Code size: 180
LDS size: 0
Scratch size: 0
Subgroups per SIMD: 32
Hash: 976722398
Instructions: 31
Copies: 3
Branches: 0
Latency: 718
Inverse Throughput: 45
VMEM Clause: 4
SMEM Clause: 1
Pre-Sched SGPRs: 14
Pre-Sched VGPRs: 8
********************
