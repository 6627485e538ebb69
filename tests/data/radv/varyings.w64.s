BB0:
	s_mov_b64 s[0:1], exec                                      ; be80047e
	s_wqm_b64 exec, s[0:1]                                      ; befe0a00
	s_mov_b32 m0, s3                                            ; befc0303
	v_interp_p1_f32_e32 v4, v0, attr0.x                         ; c8100000
	v_interp_p2_f32_e32 v4, v1, attr0.x                         ; c8110001
	v_mul_f32_e32 v5, v4, v4                                    ; 100a0904
	v_mov_b32_dpp v6, v5 quad_perm:[0,0,2,2] row_mask:0xf bank_mask:0xf bound_ctrl:1 fi:1 ; 7e0c02fa ff0ca005
	v_sub_f32_dpp v5, v5, v6 quad_perm:[1,1,3,3] row_mask:0xf bank_mask:0xf bound_ctrl:1 fi:1 ; 080a0cfa ff0cf505
	v_interp_p1_f32_e32 v6, v0, attr0.y                         ; c8180100
	v_interp_p2_f32_e32 v6, v1, attr0.y                         ; c8190101
	v_mov_b32_dpp v7, v6 quad_perm:[0,1,0,1] row_mask:0xf bank_mask:0xf bound_ctrl:1 fi:1 ; 7e0e02fa ff0c4406
	v_sub_f32_dpp v6, v6, v7 quad_perm:[2,3,2,3] row_mask:0xf bank_mask:0xf bound_ctrl:1 fi:1 ; 080c0efa ff0cee06
	v_cmp_lt_f32_e32 vcc, s2, v4                                ; 7c020802
	s_andn2_b64 exec, s[0:1], vcc                               ; 8afe6a00
	s_cbranch_scc0 BB1                                          ; bf840011
	v_interp_p1ll_f16 v7, v0, attr1.x                           ; d7420007 00020001
	v_interp_p2_f16 v7, v1, attr1.x, v7                         ; d75a0007 041e0201
	v_cvt_f32_f16_e32 v7, v7                                    ; 7e0e1707
	v_interp_p1ll_f16 v0, v0, attr1.y                           ; d7420000 00020041
	v_interp_p2_f16 v0, v1, attr1.y, v0                         ; d75a0000 04020241
	v_cvt_f32_f16_e32 v0, v0                                    ; 7e001700
	v_interp_mov_f32_e32 v1, p0, attr2.x                        ; c8060802
	v_cvt_f32_u32_e32 v1, v1                                    ; 7e020d01
	exp mrt0 v4, v7, v0, v1                                     ; f800000f 01000704
	exp mrt1 v5, v6, v2, v3 done vm                             ; f800181f 03020605
	s_endpgm                                                    ; bf810000
BB1:
	exp null off, off, off, off done vm                         ; f8001890 80808080
	s_endpgm                                                    ; bf810000



Pixel Shader:
*** SHADER STATS ***
Driver pipeline hash: 1701918637354925831
SGPRs: 128
VGPRs: 8
Spilled SGPRs: 0
Spilled VGPRs: 0
Code size: 156
LDS size: 0
Scratch size: 0
Subgroups per SIMD: 32
Hash: 263068992
Instructions: 28
Copies: 2
Branches: 1
Latency: 140
Inverse Throughput: 36
VMEM Clause: 0
SMEM Clause: 0
Pre-Sched SGPRs: 6
Pre-Sched VGPRs: 8
********************
