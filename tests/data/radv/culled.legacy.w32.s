BB0:
	s_setprio 3                                                 ; bf8f0003
	s_mov_b32 s0, s3                                            ; be800303
	s_movk_i32 s3, 0x8000                                       ; b0038000
	s_load_dwordx4 s[8:11], s[2:3], null                        ; f4080201 fa000000
	v_add_nc_u32_e32 v0, s0, v0                                 ; 4a000000
	s_waitcnt lgkmcnt(0)                                        ; bf8cc07f
	buffer_load_dwordx4 v[0:3], v0, s[8:11], 0 idxen            ; e0382000 80020000
	s_movk_i32 s5, 0x8000                                       ; b0058000
	s_load_dwordx4 s[0:3], s[4:5], null                         ; f4080002 fa000000
	s_waitcnt lgkmcnt(0)                                        ; bf8cc07f
	s_clause 0x3                                                ; bfa10003
	s_buffer_load_dwordx4 s[4:7], s[0:3], 0x30                  ; f4280100 fa000030
	s_buffer_load_dwordx4 s[8:11], s[0:3], 0x20                 ; f4280200 fa000020
	s_buffer_load_dwordx4 s[12:15], s[0:3], 0x10                ; f4280300 fa000010
	s_buffer_load_dwordx4 s[0:3], s[0:3], null                  ; f4280000 fa000000
	s_waitcnt vmcnt(0) lgkmcnt(0)                               ; bf8c0070
	v_mul_f32_e32 v4, s4, v3                                    ; 10080604
	v_mul_f32_e32 v5, s5, v3                                    ; 100a0605
	v_mul_f32_e32 v6, s6, v3                                    ; 100c0606
	v_mul_f32_e32 v7, s7, v3                                    ; 100e0607
	v_cmp_lt_f32_e32 vcc_lo, 0, v3                              ; 7c020680
	v_fmac_f32_e32 v4, s8, v2                                   ; 56080408
	v_fmac_f32_e32 v5, s9, v2                                   ; 560a0409
	v_fmac_f32_e32 v6, s10, v2                                  ; 560c040a
	v_fmac_f32_e32 v7, s11, v2                                  ; 560e040b
	v_fmac_f32_e32 v4, s12, v1                                  ; 5608020c
	v_fmac_f32_e32 v5, s13, v1                                  ; 560a020d
	v_fmac_f32_e32 v6, s14, v1                                  ; 560c020e
	v_fmac_f32_e32 v7, s15, v1                                  ; 560e020f
	v_fmac_f32_e32 v4, s0, v0                                   ; 56080000
	v_fmac_f32_e32 v5, s1, v0                                   ; 560a0001
	v_fmac_f32_e32 v6, s2, v0                                   ; 560c0002
	v_fmac_f32_e32 v7, s3, v0                                   ; 560e0003
	s_and_saveexec_b32 s0, vcc_lo                               ; be803c6a
BB1:
	v_mul_f32_e32 v8, v3, v3                                    ; 10100703
	v_fmac_f32_e32 v8, v2, v2                                   ; 56100502
	v_fmac_f32_e32 v8, v1, v1                                   ; 56100301
	v_fmac_f32_e32 v8, v0, v0                                   ; 56100100
	v_rsq_f32_e32 v8, v8                                        ; 7e105d08
	v_mul_f32_e32 v0, v0, v8                                    ; 10001100
	v_mul_f32_e32 v1, v1, v8                                    ; 10021101
	v_mul_f32_e32 v2, v2, v8                                    ; 10041102
	v_mul_f32_e32 v3, v3, v8                                    ; 10061103
BB3:
	s_andn2_b32 exec_lo, s0, exec_lo                            ; 8a7e7e00
BB4:
	v_lshrrev_b64 v[0:1], 0, 0                                  ; d7000000 00010080
	v_lshrrev_b64 v[2:3], 0, 0                                  ; d7000002 00010080
BB6:
	s_mov_b32 exec_lo, s0                                       ; befe0300
	exp pos0 v4, v5, v6, v7 done                                ; f80008cf 07060504
	exp param0 v0, v1, v2, v3                                   ; f800020f 03020100
	s_endpgm                                                    ; bf810000



Vertex Shader as VS:
*** SHADER STATS ***
Driver pipeline hash: 9078800030088599809
SGPRs: 128
VGPRs: 16
Spilled SGPRs: 0
Spilled VGPRs: 0
Code size: 244
LDS size: 0
Scratch size: 0
Subgroups per SIMD: 32
Hash: 1926755594
Instructions: 50
Copies: 6
Branches: 0
Latency: 431
Inverse Throughput: 56
VMEM Clause: 1
SMEM Clause: 3
Pre-Sched SGPRs: 9
Pre-Sched VGPRs: 9
********************
