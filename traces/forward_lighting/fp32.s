BB0:
	s_mov_b32 s0, s3                                            ; be800303
	s_movk_i32 s3, 0x8000                                       ; b0038000
	s_load_dwordx4 s[4:7], s[2:3], null                         ; f4080101 fa000000
	s_mov_b32 m0, s0                                            ; befc0300
	v_interp_p1_f32_e32 v2, v0, attr1.y                         ; c8080500
	s_load_dwordx4 s[0:3], s[2:3], 0x10                         ; f4080001 fa000010
	s_waitcnt lgkmcnt(0)                                        ; bf8cc07f
	s_clause 0x1                                                ; bfa10001
	s_buffer_load_dwordx4 s[8:11], s[4:7], null                 ; f4280202 fa000000
	s_buffer_load_dwordx4 s[12:15], s[4:7], 0x10                ; f4280302 fa000010
	s_buffer_load_dwordx4 s[16:19], s[0:3], null                ; f4280400 fa000000
	v_interp_p2_f32_e32 v2, v1, attr1.y                         ; c8090501
	v_mul_f32_e32 v3, v2, v2                                    ; 10060502
	v_interp_p1_f32_e32 v4, v0, attr1.x                         ; c8100400
	v_interp_p2_f32_e32 v4, v1, attr1.x                         ; c8110401
	v_fmac_f32_e32 v3, v4, v4                                   ; 56060904
	v_interp_p1_f32_e32 v5, v0, attr0.w                         ; c8140300
	v_interp_p2_f32_e32 v5, v1, attr0.w                         ; c8150301
	v_fmac_f32_e32 v3, v5, v5                                   ; 56060b05
	v_rsq_f32_e32 v3, v3                                        ; 7e065d03
	v_mul_f32_e32 v5, v5, v3                                    ; 100a0705
	v_mul_f32_e32 v4, v4, v3                                    ; 10080704
	v_mul_f32_e32 v2, v2, v3                                    ; 10040702
	v_interp_p1_f32_e32 v3, v0, attr0.x                         ; c80c0000
	v_interp_p2_f32_e32 v3, v1, attr0.x                         ; c80d0001
	v_interp_p1_f32_e32 v6, v0, attr0.y                         ; c8180100
	v_interp_p2_f32_e32 v6, v1, attr0.y                         ; c8190101
	v_interp_p1_f32_e32 v0, v0, attr0.z                         ; c8000200
	v_interp_p2_f32_e32 v0, v1, attr0.z                         ; c8010201
	s_waitcnt lgkmcnt(0)                                        ; bf8cc07f
	v_sub_f32_e32 v1, s8, v3                                    ; 08020608
	v_sub_f32_e32 v7, s9, v6                                    ; 080e0c09
	v_sub_f32_e32 v8, s10, v0                                   ; 0810000a
	v_mul_f32_e32 v9, v8, v8                                    ; 10121108
	v_fmac_f32_e32 v9, v7, v7                                   ; 56120f07
	v_fmac_f32_e32 v9, v1, v1                                   ; 56120301
	v_rsq_f32_e32 v9, v9                                        ; 7e125d09
	v_mul_f32_e32 v1, v1, v9                                    ; 10021301
	v_mul_f32_e32 v7, v7, v9                                    ; 100e1307
	v_mul_f32_e32 v8, v8, v9                                    ; 10101308
	v_mul_f32_e64 v9, s12, s16                                  ; d5080009 0000200c
	v_mul_f32_e64 v10, s13, s17                                 ; d508000a 0000220d
	v_mul_f32_e64 v11, s14, s18                                 ; d508000b 0000240e
	s_mov_b32 s8, 0                                             ; be880380
BB1:
	s_cmp_ge_i32 s8, 8                                          ; bf038808
	s_cbranch_scc1 BB5                                          ; bf850058
BB4:
	s_lshl_b32 s9, s8, 6                                        ; 8f098608
	s_buffer_load_dwordx4 s[12:15], s[4:7], s9 offset:0x20      ; f4280302 12000020
	s_add_i32 s10, 0x50, s9                                     ; 810a09ff 00000050
	s_clause 0x1                                                ; bfa10001
	s_buffer_load_dwordx4 s[20:23], s[4:7], s10                 ; f4280502 14000000
	s_buffer_load_dwordx4 s[24:27], s[4:7], s9 offset:0x30      ; f4280602 12000030
	s_clause 0x1                                                ; bfa10001
	s_buffer_load_dwordx4 s[28:31], s[0:3], 0x20                ; f4280700 fa000020
	s_buffer_load_dwordx4 s[32:35], s[0:3], 0x10                ; f4280800 fa000010
	s_add_u32 s9, 64, s9                                        ; 800909c0
	s_buffer_load_dwordx4 s[36:39], s[4:7], s9                  ; f4280902 12000000
	s_add_u32 s8, s8, 1                                         ; 80088108
	s_waitcnt lgkmcnt(0)                                        ; bf8cc07f
	v_sub_f32_e32 v12, s12, v3                                  ; 0818060c
	v_sub_f32_e32 v13, s13, v6                                  ; 081a0c0d
	v_sub_f32_e32 v14, s14, v0                                  ; 081c000e
	v_mul_f32_e32 v15, v14, v14                                 ; 101e1d0e
	v_fmac_f32_e32 v15, v13, v13                                ; 561e1b0d
	v_fmac_f32_e32 v15, v12, v12                                ; 561e190c
	v_sqrt_f32_e32 v16, v15                                     ; 7e20670f
	v_rsq_f32_e32 v15, v15                                      ; 7e1e5d0f
	v_mul_f32_e32 v12, v12, v15                                 ; 10181f0c
	v_mul_f32_e32 v13, v13, v15                                 ; 101a1f0d
	v_mul_f32_e32 v14, v14, v15                                 ; 101c1f0e
	v_add_f32_e32 v15, v12, v1                                  ; 061e030c
	v_add_f32_e32 v17, v13, v7                                  ; 06220f0d
	v_add_f32_e32 v18, v14, v8                                  ; 0624110e
	v_mul_f32_e32 v19, v18, v18                                 ; 10262512
	v_fmac_f32_e32 v19, v17, v17                                ; 56262311
	v_fmac_f32_e32 v19, v15, v15                                ; 56261f0f
	v_rsq_f32_e32 v19, v19                                      ; 7e265d13
	v_mul_f32_e32 v15, v15, v19                                 ; 101e270f
	v_mul_f32_e32 v17, v17, v19                                 ; 10222711
	v_mul_f32_e32 v18, v18, v19                                 ; 10242712
	v_fma_f32 v19, s23, v16, s22                                ; d54b0013 005a2017
	v_fma_f32 v16, v16, v19, 1.0                                ; d54b0010 03ca2710
	v_rcp_f32_e32 v16, v16                                      ; 7e205510
	v_mul_f32_e32 v19, v8, v18                                  ; 10262508
	v_mul_f32_e32 v20, s26, v14                                 ; 10281c1a
	v_fmac_f32_e32 v20, s25, v13                                ; 56281a19
	v_mul_f32_e64 v21, s28, 0x42000000                          ; d5080015 0001fe1c 42000000
	v_fmac_f32_e32 v20, s24, v12                                ; 56281818
	v_fma_f32 v20, s20, v20, s21 clamp                          ; d54b8014 00562814
	v_fmac_f32_e32 v19, v7, v17                                 ; 56262307
	v_fmac_f32_e32 v19, v1, v15                                 ; 56261f01
	v_sub_f32_e64 v19, 1.0, v19 clamp                           ; d5048013 000226f2
	v_mul_f32_e32 v22, s30, v19                                 ; 102c261e
	v_fma_f32 v19, v22, v19, s29                                ; d54b0013 00762716
	v_mul_f32_e32 v18, v2, v18                                  ; 10242502
	v_fmac_f32_e32 v18, v4, v17                                 ; 56242304
	v_fma_f32 v15, v5, v15, v18 clamp                           ; d54b800f 044a1f05
	v_log_f32_e32 v15, v15                                      ; 7e1e4f0f
	v_mul_f32_e32 v15, v15, v21                                 ; 101e2b0f
	v_exp_f32_e32 v15, v15                                      ; 7e1e4b0f
	v_mul_f32_e32 v15, v15, v19                                 ; 101e270f
	v_mul_f32_e32 v14, v2, v14                                  ; 101c1d02
	v_fmac_f32_e32 v14, v4, v13                                 ; 561c1b04
	v_fma_f32 v14, v5, v12, v14 clamp                           ; d54b800e 043a1905
	v_mul_f32_e32 v12, s16, v14                                 ; 10181c10
	v_mul_f32_e32 v13, s17, v14                                 ; 101a1c11
	v_mul_f32_e32 v14, s18, v14                                 ; 101c1c12
	v_fmac_f32_e32 v12, s32, v15                                ; 56181e20
	v_fmac_f32_e32 v13, s33, v15                                ; 561a1e21
	v_fmac_f32_e32 v14, s34, v15                                ; 561c1e22
	v_mul_f32_e32 v12, s36, v12                                 ; 10181824
	v_mul_f32_e32 v13, s37, v13                                 ; 101a1a25
	v_mul_f32_e32 v14, s38, v14                                 ; 101c1c26
	v_mul_f32_e32 v15, v16, v20                                 ; 101e2910
	v_fmac_f32_e32 v9, v12, v15                                 ; 56121f0c
	v_fmac_f32_e32 v10, v13, v15                                ; 56141f0d
	v_fmac_f32_e32 v11, v14, v15                                ; 56161f0e
	s_branch BB1                                                ; bf82ffa6
BB5:
	v_cvt_pkrtz_f16_f32_e32 v10, v9, v10                        ; 5e141509
	v_cvt_pkrtz_f16_f32_e64 v0, v11, s19                        ; d52f0000 0000270b
	exp mrt0 v10, v10, v0, v0 done compr vm                     ; f8001c0f 8080000a
	s_endpgm                                                    ; bf810000



Pixel Shader:
*** SHADER STATS ***
Driver pipeline hash: 18337732400551253867
SGPRs: 128
VGPRs: 24
Spilled SGPRs: 0
Spilled VGPRs: 0
Code size: 592
LDS size: 0
Scratch size: 0
Subgroups per SIMD: 32
Hash: 1241529516
Instructions: 122
Copies: 4
Branches: 2
Latency: 4123
Inverse Throughput: 996
VMEM Clause: 0
SMEM Clause: 8
Pre-Sched SGPRs: 20
Pre-Sched VGPRs: 22
********************
