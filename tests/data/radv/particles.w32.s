BB0:
	v_lshl_add_u32 v0, s6, 4, v0                                ; d7460000 04010806
	v_lshl_add_u32 v1, s7, 2, v1                                ; d7460001 04050407
	v_cmp_le_u32_e32 vcc_lo, s3, v0                             ; 7d860003
	s_not_b32 vcc_hi, vcc_lo                                    ; beeb076a
	s_and_saveexec_b32 vcc_hi, vcc_hi                           ; beeb3c6b
BB1:
	v_cmp_le_u32_e64 s0, s4, v1                                 ; d4c30000 00020204
BB3:
	s_andn2_b32 exec_lo, vcc_hi, exec_lo                        ; 8a7e7e6b
BB4:
	s_andn2_b32 s0, s0, exec_lo                                 ; 8a007e00
	s_and_b32 s1, vcc_lo, exec_lo                               ; 87017e6a
	s_or_b32 s0, s0, s1                                         ; 88000100
BB6:
	s_mov_b32 exec_lo, vcc_hi                                   ; befe036b
	s_and_saveexec_b32 s0, s0                                   ; be803c00
BB9:
	s_andn2_b32 exec_lo, s0, exec_lo                            ; 8a7e7e00
	s_cbranch_execz BB27                                        ; bf880044
BB10:
	s_mov_b32 s1, s3                                            ; be810303
	s_movk_i32 s3, 0x8000                                       ; b0038000
	s_load_dwordx4 s[8:11], s[2:3], 0x40                        ; f4080201 fa000040
	v_lshlrev_b32_e32 v2, 2, v0                                 ; 34040082
	s_waitcnt lgkmcnt(0)                                        ; bf8cc07f
	buffer_load_dword v2, v2, s[8:11], 0 offen                  ; e0301000 80020202
	v_cvt_f32_u32_e32 v3, v0                                    ; 7e060d00
	v_cvt_f32_u32_e32 v4, v1                                    ; 7e080d01
	v_cvt_f32_u32_e32 v5, s1                                    ; 7e0a0c01
	v_cvt_f32_u32_e32 v6, s4                                    ; 7e0c0c04
	v_rcp_f32_e32 v5, v5                                        ; 7e0a5505
	v_mul_f32_e32 v3, v3, v5                                    ; 10060b03
	v_rcp_f32_e32 v5, v6                                        ; 7e0a5506
	v_mul_f32_e32 v4, v4, v5                                    ; 10080b04
	s_mov_b32 s4, exec_lo                                       ; be84037e
BB11:
	s_mov_b32 s6, exec_lo                                       ; be86037e
	s_waitcnt vmcnt(0)                                          ; bf8c3f70
	v_cmpx_eq_i32_e32 -1, v2                                    ; 7d2404c1
BB12:
	s_andn2_b32 s6, s6, exec_lo                                 ; 8a067e06
	s_cbranch_scc0 BB20                                         ; bf84000c
BB19:
	s_mov_b32 exec_lo, s6                                       ; befe0306
	s_load_dwordx4 s[8:11], s[2:3], 0x50                        ; f4080201 fa000050
	v_lshlrev_b32_e32 v2, 4, v2                                 ; 34040484
	s_waitcnt lgkmcnt(0)                                        ; bf8cc07f
	buffer_load_dwordx3 v[5:7], v2, s[8:11], 0 offen            ; e03c1000 80020502
	s_waitcnt vmcnt(0)                                          ; bf8c3f70
	v_fmac_f32_e32 v3, s5, v5                                   ; 56060a05
	v_fmac_f32_e32 v4, s5, v6                                   ; 56080c05
	v_mov_b32_e32 v2, v7                                        ; 7e040307
	s_branch BB11                                               ; bf82ffef
BB20:
	s_mov_b32 exec_lo, s4                                       ; befe0304
	s_mov_b32 s4, 0                                             ; be840380
BB21:
	s_load_dwordx4 s[8:11], s[2:3], null                        ; f4080201 fa000000
	s_waitcnt lgkmcnt(0)                                        ; bf8cc07f
	s_buffer_load_dword s5, s[8:11], 0x10                       ; f4200144 fa000010
	s_waitcnt lgkmcnt(0)                                        ; bf8cc07f
	s_cmp_ge_i32 s4, s5                                         ; bf030504
	s_cbranch_scc1 BB25                                         ; bf85000f
BB24:
	s_clause 0x1                                                ; bfa10001
	s_load_dwordx8 s[16:23], s[2:3], 0x80                       ; f40c0401 fa000080
	s_load_dwordx4 s[12:15], s[2:3], 0xd0                       ; f4080301 fa0000d0
	s_waitcnt lgkmcnt(0)                                        ; bf8cc07f
	image_sample_lz v[6:7], v[3:4], s[16:23], s[12:15] dmask:0x3 dim:SQ_RSRC_IMG_2D ; f09c0308 00640603
	s_buffer_load_dwordx2 s[6:7], s[8:11], null                 ; f4240184 fa000000
	s_add_u32 s4, s4, 1                                         ; 80048104
	s_waitcnt vmcnt(0) lgkmcnt(0)                               ; bf8c0070
	v_fmac_f32_e32 v3, s6, v6                                   ; 56060c06
	v_fmac_f32_e32 v4, s7, v7                                   ; 56080e07
	s_branch BB21                                               ; bf82ffe9
BB25:
	s_load_dwordx4 s[4:7], s[2:3], 0x60                         ; f4080101 fa000060
	v_mul_lo_u32 v1, v1, s1                                     ; d5690001 00000301
	v_add_lshl_u32 v2, v1, v0, 3                                ; d7470002 020e0101
	s_waitcnt lgkmcnt(0)                                        ; bf8cc07f
	buffer_store_dwordx2 v[3:4], v2, s[4:7], 0 offen glc        ; e0745000 80010302
BB27:
	s_endpgm                                                    ; bf810000



Compute Shader:
*** SHADER STATS ***
Driver pipeline hash: 16791971867260316167
SGPRs: 128
VGPRs: 16
Spilled SGPRs: 0
Spilled VGPRs: 0
Code size: 344
LDS size: 0
Scratch size: 0
Subgroups per SIMD: 32
Hash: 952601759
Instructions: 69
Copies: 9
Branches: 5
Latency: 6906
Inverse Throughput: 863
VMEM Clause: 4
SMEM Clause: 7
Pre-Sched SGPRs: 21
Pre-Sched VGPRs: 7
********************
