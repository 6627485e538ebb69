BB0:
	s_brev_b32 s0, 60                                           ; be800bbc
	v_lshrrev_b64 v[0:1], 0, 0                                  ; d7000000 00010080
	v_lshrrev_b64 v[4:5], 0, 0                                  ; d7000004 00010080
	s_mov_b32 s1, 0                                             ; be810380
BB1:
	s_cmpk_ge_i32 s1, 0x100                                     ; b3010100
	s_cbranch_scc1 BB5                                          ; bf85005a
BB4:
	s_mov_b32 s4, s2                                            ; be840302
	s_movk_i32 s5, 0x8000                                       ; b0058000
	s_load_dwordx4 s[4:7], s[4:5], null                         ; f4080102 fa000000
	s_lshl_b32 s3, s1, 5                                        ; 8f038501
	s_waitcnt lgkmcnt(0)                                        ; bf8cc07f
	s_clause 0x1                                                ; bfa10001
	s_buffer_load_dwordx4 s[8:11], s[4:7], s3                   ; f4280202 06000000
	s_buffer_load_dwordx4 s[12:15], s[4:7], s3 offset:0x10      ; f4280302 06000010
	s_add_u32 s16, s3, 32                                       ; 8010a003
	s_buffer_load_dwordx4 s[16:19], s[4:7], s16                 ; f4280402 20000000
	s_add_u32 s20, 48, s3                                       ; 801403b0
	s_buffer_load_dwordx4 s[20:23], s[4:7], s20                 ; f4280502 28000000
	s_add_u32 s24, s3, 64                                       ; 8018c003
	s_buffer_load_dwordx4 s[24:27], s[4:7], s24                 ; f4280602 30000000
	s_add_i32 s28, 0x50, s3                                     ; 811c03ff 00000050
	s_buffer_load_dwordx4 s[28:31], s[4:7], s28                 ; f4280702 38000000
	s_add_i32 s32, s3, 0x60                                     ; 8120ff03 00000060
	s_buffer_load_dwordx4 s[32:35], s[4:7], s32                 ; f4280802 40000000
	s_addk_i32 s3, 0x70                                         ; b7830070
	s_buffer_load_dwordx4 s[4:7], s[4:7], s3                    ; f4280102 06000000
	s_add_u32 s1, s1, 4                                         ; 80018401
	s_waitcnt lgkmcnt(0)                                        ; bf8cc07f
	v_fma_f32 v6, s0, v2, -s8                                   ; d54b0006 80220400
	v_fma_f32 v7, s0, v3, -s9                                   ; d54b0007 80260600
	v_mul_f32_e32 v6, v6, v6                                    ; 100c0d06
	v_fmac_f32_e32 v6, v7, v7                                   ; 560c0f07
	v_fma_f32 v6, s10, -v6, 1.0                                 ; d54b0006 43ca0c0a
	v_mul_f32_e32 v6, v6, v6                                    ; 100c0d06
	v_mul_f32_e32 v6, s11, v6                                   ; 100c0c0b
	v_fmac_f32_e32 v0, s12, v6                                  ; 56000c0c
	v_fmac_f32_e32 v1, s13, v6                                  ; 56020c0d
	v_fmac_f32_e32 v4, s14, v6                                  ; 56080c0e
	v_add_f32_e32 v5, v5, v6                                    ; 060a0d05
	v_fma_f32 v6, s0, v2, -s16                                  ; d54b0006 80420400
	v_fma_f32 v7, s0, v3, -s17                                  ; d54b0007 80460600
	v_mul_f32_e32 v6, v6, v6                                    ; 100c0d06
	v_fmac_f32_e32 v6, v7, v7                                   ; 560c0f07
	v_fma_f32 v6, s18, -v6, 1.0                                 ; d54b0006 43ca0c12
	v_mul_f32_e32 v6, v6, v6                                    ; 100c0d06
	v_mul_f32_e32 v6, s19, v6                                   ; 100c0c13
	v_fmac_f32_e32 v0, s20, v6                                  ; 56000c14
	v_fmac_f32_e32 v1, s21, v6                                  ; 56020c15
	v_fmac_f32_e32 v4, s22, v6                                  ; 56080c16
	v_add_f32_e32 v5, v5, v6                                    ; 060a0d05
	v_fma_f32 v6, s0, v2, -s24                                  ; d54b0006 80620400
	v_fma_f32 v7, s0, v3, -s25                                  ; d54b0007 80660600
	v_mul_f32_e32 v6, v6, v6                                    ; 100c0d06
	v_fmac_f32_e32 v6, v7, v7                                   ; 560c0f07
	v_fma_f32 v6, s26, -v6, 1.0                                 ; d54b0006 43ca0c1a
	v_mul_f32_e32 v6, v6, v6                                    ; 100c0d06
	v_mul_f32_e32 v6, s27, v6                                   ; 100c0c1b
	v_fmac_f32_e32 v0, s28, v6                                  ; 56000c1c
	v_fmac_f32_e32 v1, s29, v6                                  ; 56020c1d
	v_fmac_f32_e32 v4, s30, v6                                  ; 56080c1e
	v_add_f32_e32 v5, v5, v6                                    ; 060a0d05
	v_fma_f32 v6, s0, v2, -s32                                  ; d54b0006 80820400
	v_fma_f32 v7, s0, v3, -s33                                  ; d54b0007 80860600
	v_mul_f32_e32 v6, v6, v6                                    ; 100c0d06
	v_fmac_f32_e32 v6, v7, v7                                   ; 560c0f07
	v_fma_f32 v6, s34, -v6, 1.0                                 ; d54b0006 43ca0c22
	v_mul_f32_e32 v6, v6, v6                                    ; 100c0d06
	v_mul_f32_e32 v6, s35, v6                                   ; 100c0c23
	v_fmac_f32_e32 v0, s4, v6                                   ; 56000c04
	v_fmac_f32_e32 v1, s5, v6                                   ; 56020c05
	v_fmac_f32_e32 v4, s6, v6                                   ; 56080c06
	v_add_f32_e32 v5, v5, v6                                    ; 060a0d05
	s_branch BB1                                                ; bf82ffa4
BB5:
	s_mov_b32 s0, 0x3b800000                                    ; be8003ff 3b800000
	v_mul_f32_e32 v0, s0, v0                                    ; 10000000
	v_mul_f32_e32 v1, s0, v1                                    ; 10020200
	v_mul_f32_e32 v4, s0, v4                                    ; 10080800
	v_mul_f32_e32 v2, s0, v5                                    ; 10040a00
	v_cvt_pkrtz_f16_f32_e32 v3, v0, v1                          ; 5e060300
	v_cvt_pkrtz_f16_f32_e32 v2, v4, v2                          ; 5e040504
	exp mrt0 v3, v3, v2, v2 done compr vm                       ; f8001c0f 80800203
	s_endpgm                                                    ; bf810000



Pixel Shader:
*** SHADER STATS ***
Driver pipeline hash: 14354335151733731956
SGPRs: 128
VGPRs: 8
Spilled SGPRs: 0
Spilled VGPRs: 0
Code size: 436
LDS size: 0
Scratch size: 0
Subgroups per SIMD: 32
Hash: 4286100034
Instructions: 82
Copies: 7
Branches: 2
Latency: 3544
Inverse Throughput: 724
VMEM Clause: 0
SMEM Clause: 8
Pre-Sched SGPRs: 13
Pre-Sched VGPRs: 8
********************
