BB0:
	s_wqm_b64 exec, exec                                        ; befe0a7e
	s_mov_b32 s0, s3                                            ; be800303
	s_movk_i32 s3, 0x8000                                       ; b0038000
	s_clause 0x1                                                ; bfa10001
	s_load_dwordx8 s[8:15], s[2:3], 0x80                        ; f40c0201 fa000080
	s_load_dwordx4 s[4:7], s[2:3], 0xd0                         ; f4080101 fa0000d0
	s_mov_b32 m0, s0                                            ; befc0300
	v_interp_mov_f32_e32 v2, p0, attr2.x                        ; c80a0802
	v_interp_p1_f32_e32 v3, v0, attr0.z                         ; c80c0200
	v_interp_p2_f32_e32 v3, v1, attr0.z                         ; c80d0201
	v_interp_p1_f32_e32 v4, v0, attr0.w                         ; c8100300
	v_interp_p2_f32_e32 v4, v1, attr0.w                         ; c8110301
	v_interp_p1_f32_e32 v5, v0, attr1.x                         ; c8140400
	v_interp_p2_f32_e32 v5, v1, attr1.x                         ; c8150401
	v_interp_p1_f32_e32 v6, v0, attr1.y                         ; c8180500
	v_interp_p2_f32_e32 v6, v1, attr1.y                         ; c8190501
	v_interp_p1_f32_e32 v7, v0, attr0.y                         ; c81c0100
	v_interp_p2_f32_e32 v7, v1, attr0.y                         ; c81d0101
	v_interp_p1_f32_e32 v0, v0, attr0.x                         ; c8000000
	v_interp_p2_f32_e32 v0, v1, attr0.x                         ; c8010001
	s_waitcnt lgkmcnt(0)                                        ; bf8cc07f
	image_sample v[8:11], [v0, v7], s[8:15], s[4:7] dmask:0xf dim:SQ_RSRC_IMG_2D ; f0800f0a 00220800 00000007
	v_add_f32_e32 v3, v3, v2                                    ; 06060503
	v_add_f32_e32 v4, v4, v2                                    ; 06080504
	v_add_f32_e32 v5, v5, v2                                    ; 060a0505
	v_add_f32_e32 v6, v6, v2                                    ; 060c0506
	exp mrt0 v3, v4, v5, v6                                     ; f800000f 06050403
	s_waitcnt vmcnt(0)                                          ; bf8c3f70
	exp mrt1 v8, v9, v10, v11 done vm                           ; f800181f 0b0a0908
	s_endpgm                                                    ; bf810000



Pixel Shader:
*** SHADER STATS ***
Driver pipeline hash: 4042642394710755334
SGPRs: 128
VGPRs: 16
Spilled SGPRs: 0
Spilled VGPRs: 0
Code size: 144
LDS size: 0
Scratch size: 0
Subgroups per SIMD: 32
Hash: 4250836228
Instructions: 30
Copies: 3
Branches: 0
Latency: 404
Inverse Throughput: 34
VMEM Clause: 1
SMEM Clause: 1
Pre-Sched SGPRs: 13
Pre-Sched VGPRs: 8
********************
