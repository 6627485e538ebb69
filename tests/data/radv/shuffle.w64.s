BB0:
	s_movk_i32 s3, 0x8000                                       ; b0038000
	s_load_dwordx4 s[0:3], s[2:3], 0x40                         ; f4080001 fa000040
	v_lshlrev_b32_e32 v1, 2, v0                                 ; 34020082
	s_waitcnt lgkmcnt(0)                                        ; bf8cc07f
	buffer_load_dword v2, v1, s[0:3], 0 offen glc dlc           ; e030d000 80000201
	v_mul_u32_u24_e32 v3, 7, v0                                 ; 16060087
	v_cmp_ge_u32_e32 vcc, 31, v3                                ; 7d8c069f
	s_not_b32 vcc_hi, vcc_hi                                    ; beeb076b
	v_lshlrev_b32_e32 v3, 2, v3                                 ; 34060682
	v_cvt_f64_u32_e32 v[4:5], v0                                ; 7e082d00
	v_lshrrev_b64 v[6:7], 0, v[4:5]                             ; d7000006 00020880
	v_bfe_u32 v8, v7, 20, 11                                    ; d5480008 022d2907
	v_add_nc_u32_e32 v8, 0xfffffc01, v8                         ; 4a1010ff fffffc01
	v_and_b32_e32 v9, 1, v8                                     ; 36121081
	v_ashrrev_i32_e32 v8, 1, v8                                 ; 30101081
	v_lshl_add_u32 v9, v9, 20, 0x3ff00000                       ; d7460009 03fd2909 3ff00000
	v_bfi_b32 v11, 0x7ff00000, v9, v7                           ; d54a000b 041e12ff 7ff00000
	v_mov_b32_e32 v10, v6                                       ; 7e140306
	v_cvt_f32_f64_e32 v9, v[10:11]                              ; 7e121f0a
	v_rsq_f32_e32 v9, v9                                        ; 7e125d09
	v_cvt_f64_f32_e32 v[10:11], v9                              ; 7e142109
	v_bfe_u32 v9, v11, 20, 11                                   ; d5480009 022d290b
	v_sub_nc_u32_e32 v8, v9, v8                                 ; 4c101109
	v_lshlrev_b32_e32 v8, 20, v8                                ; 34101094
	v_bfi_b32 v11, 0x7ff00000, v8, v11                          ; d54a000b 042e10ff 7ff00000
	s_mov_b64 s[4:5], 0.5                                       ; be8404f0
	v_mul_f64 v[8:9], s[4:5], v[10:11]                          ; d5650008 00021404
	v_mul_f64 v[10:11], v[4:5], v[10:11]                        ; d565000a 00021504
	v_lshrrev_b64 v[12:13], 0, v[8:9]                           ; d700000c 00021080
	v_xor_b32_e32 v13, 0x80000000, v13                          ; 3a1a1aff 80000000
	v_fma_f64 v[12:13], v[12:13], v[10:11], s[4:5]              ; d54c000c 0012150c
	v_fma_f64 v[8:9], v[8:9], v[12:13], v[8:9]                  ; d54c0008 04221908
	v_fma_f64 v[10:11], v[10:11], v[12:13], v[10:11]            ; d54c000a 042a190a
	v_lshrrev_b64 v[12:13], 0, v[10:11]                         ; d700000c 00021480
	v_xor_b32_e32 v13, 0x80000000, v13                          ; 3a1a1aff 80000000
	v_fma_f64 v[12:13], v[12:13], v[10:11], v[4:5]              ; d54c000c 0412150c
	v_fma_f64 v[8:9], v[8:9], v[12:13], v[10:11]                ; d54c0008 042a1908
	s_mov_b64 s[4:5], 0                                         ; be840480
	s_mov_b32 s6, 0                                             ; be860380
	s_bfm_b32 s7, 1, 20                                         ; 92079481
	v_cmp_gt_f64_e64 s[6:7], s[6:7], v[4:5]                     ; d4240006 00020806
	v_cndmask_b32_e64 v6, v6, 0, s[6:7]                         ; d5010006 00190106
	v_cndmask_b32_e64 v7, v7, 0, s[6:7]                         ; d5010007 00190107
	v_lshrrev_b64 v[10:11], 0, v[6:7]                           ; d700000a 00020c80
	v_cmp_eq_f64_e64 s[4:5], s[4:5], v[10:11]                   ; d4220004 00021404
	s_mov_b32 s6, 0                                             ; be860380
	s_bfm_b32 s7, 11, 20                                        ; 9207948b
	v_cmp_eq_f64_e64 s[6:7], s[6:7], v[4:5]                     ; d4220006 00020806
	s_or_b64 s[4:5], s[4:5], s[6:7]                             ; 88840604
	v_cndmask_b32_e64 v4, v8, v6, s[4:5]                        ; d5010004 00120d08
	v_cndmask_b32_e64 v5, v9, v7, s[4:5]                        ; d5010005 00120f09
	s_mov_b32 s4, 0x33333333                                    ; be8403ff 33333333
	s_mov_b32 s5, 0x3fd33333                                    ; be8503ff 3fd33333
	v_mul_f64 v[4:5], v[4:5], s[4:5]                            ; d5650004 00000904
	v_cvt_f32_f64_e32 v4, v[4:5]                                ; 7e081f04
	v_mul_hi_u32 v5, v0, 0x23456789                             ; d56a0005 0001ff00 23456789
	v_mul_lo_u32 v6, 0x23456789, v0                             ; d5690006 000200ff 23456789
	v_add_nc_u32_e32 v7, v5, v0                                 ; 4a0e0105
	v_lshrrev_b64 v[6:7], v0, v[6:7]                            ; d7000006 00020d00
	v_cvt_f64_u32_e32 v[8:9], v6                                ; 7e102d06
	v_cvt_f64_u32_e32 v[6:7], v7                                ; 7e0c2d07
	v_ldexp_f64 v[6:7], v[6:7], 32                              ; d5680006 00014106
	v_add_f64 v[6:7], v[8:9], v[6:7]                            ; d5640006 00020d08
	v_cvt_f32_f64_e32 v5, v[6:7]                                ; 7e0a1f06
	s_or_saveexec_b64 s[4:5], -1                                ; be8425c1
	v_cndmask_b32_e64 v6, 0, v5, s[4:5]                         ; d5010006 00120a80
	v_add_f32_dpp v6, v6, v6 row_shr:1 row_mask:0xf bank_mask:0xf fi:1 ; 060c0cfa ff051106
	v_add_f32_dpp v6, v6, v6 row_shr:2 row_mask:0xf bank_mask:0xf fi:1 ; 060c0cfa ff051206
	v_add_f32_dpp v6, v6, v6 row_shr:4 row_mask:0xf bank_mask:0xf fi:1 ; 060c0cfa ff051406
	v_add_f32_dpp v6, v6, v6 row_shr:8 row_mask:0xf bank_mask:0xf fi:1 ; 060c0cfa ff051806
	s_bfm_b32 exec_lo, 16, 16                                   ; 927e9090
	s_bfm_b32 exec_hi, 16, 16                                   ; 927f9090
	v_permlanex16_b32 v7, v6, -1, -1 op_sel:[1,0]               ; d7780807 03058306
	v_add_f32_e32 v6, v6, v7                                    ; 060c0f06
	s_bfm_b64 exec, 32, 32                                      ; 92fea0a0
	v_readlane_b32 s6, v6, 31                                   ; d7600006 00013f06
	v_add_f32_e32 v6, s6, v6                                    ; 060c0c06
	s_mov_b64 exec, s[4:5]                                      ; befe0404
	v_mov_b32_e32 v5, v6                                        ; 7e0a0306
	ds_write_b32 v1, v5                                         ; d8340000 00000501
	v_xor_b32_e32 v5, 1, v0                                     ; 3a0a0081
	v_lshlrev_b32_e32 v5, 2, v5                                 ; 340a0a82
	v_xor_b32_e32 v0, 2, v0                                     ; 3a000082
	v_lshlrev_b32_e32 v0, 2, v0                                 ; 34000082
	s_waitcnt vmcnt(0)                                          ; bf8c3f70
	ds_bpermute_b32 v6, v3, v2                                  ; dacc0000 06000203
	v_mov_b32_dpp v17, v2 quad_perm:[0,1,2,3] row_mask:0xc bank_mask:0xf fi:1 ; 7e2202fa cf04e402
	s_mov_b64 s[4:5], exec                                      ; be84047e
	s_bfm_b64 exec, 32, 0                                       ; 92fe80a0
	v_mov_b32_e32 v16, v2                                       ; 7e200302
	ds_bpermute_b32 v17, v3, v17                                ; dacc0000 11001103
	s_bfm_b64 exec, 32, 32                                      ; 92fea0a0
	ds_bpermute_b32 v16, v3, v16                                ; dacc0000 10001003
	s_andn2_b64 exec, s[4:5], vcc                               ; 8afe6a04
	s_waitcnt lgkmcnt(1)                                        ; bf8cc17f
	v_mov_b32_dpp v6, v17 quad_perm:[0,1,2,3] row_mask:0x3 bank_mask:0xf fi:1 ; 7e0c02fa 3f04e411
	s_waitcnt lgkmcnt(0)                                        ; bf8cc07f
	v_mov_b32_dpp v6, v16 quad_perm:[0,1,2,3] row_mask:0xc bank_mask:0xf fi:1 ; 7e0c02fa cf04e410
	s_mov_b64 exec, s[4:5]                                      ; befe0404
	v_add_f32_e32 v4, v6, v4                                    ; 06080906
	buffer_store_dword v4, v1, s[0:3], 0 offen glc              ; e0705000 80000401
	s_waitcnt_vscnt null, 0x0                                   ; bbfd0000
	s_barrier                                                   ; bf8a0000
	buffer_load_dword v0, v0, s[0:3], 0 offen glc dlc           ; e030d000 80000000
	ds_read_b32 v2, v5                                          ; d8d80000 02000005
	s_waitcnt vmcnt(0)                                          ; bf8c3f70
	v_mul_f32_e32 v0, 0.15915494, v0                            ; 100000f8
	v_sin_f32_e32 v0, v0                                        ; 7e006b00
	s_waitcnt lgkmcnt(0)                                        ; bf8cc07f
	v_mul_f32_e32 v0, v2, v0                                    ; 10000102
	buffer_store_dword v0, v1, s[0:3], 0 offen offset:384 glc   ; e0705180 80000001
	s_endpgm                                                    ; bf810000



Compute Shader:
*** SHADER STATS ***
Driver pipeline hash: 127902259280420227
SGPRs: 128
VGPRs: 16
Spilled SGPRs: 0
Spilled VGPRs: 0
Code size: 684
LDS size: 12288
Scratch size: 0
Subgroups per SIMD: 12
Hash: 3115205558
Instructions: 112
Copies: 14
Branches: 0
Latency: 2053
Inverse Throughput: 1021
VMEM Clause: 4
SMEM Clause: 1
Pre-Sched SGPRs: 9
Pre-Sched VGPRs: 13
********************
