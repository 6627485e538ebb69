BB0:
	s_mov_b32 s0, s3                                            ; be800303
	s_movk_i32 s3, 0x8000                                       ; b0038000
	s_clause 0x1                                                ; bfa10001
	s_load_dwordx4 s[4:7], s[2:3], null                         ; f4080101 fa000000
	s_load_dwordx4 s[8:11], s[2:3], 0x10                        ; f4080201 fa000010
	s_mov_b32 m0, s0                                            ; befc0300
	v_interp_p1_f32_e32 v2, v0, attr0.w                         ; c8080300
	v_interp_p2_f32_e32 v2, v1, attr0.w                         ; c8090301
	s_waitcnt lgkmcnt(0)                                        ; bf8cc07f
	s_clause 0x1                                                ; bfa10001
	s_buffer_load_dwordx4 s[0:3], s[4:7], null                  ; f4280002 fa000000
	s_buffer_load_dwordx4 s[12:15], s[4:7], 0x10                ; f4280302 fa000010
	s_buffer_load_dwordx4 s[16:19], s[8:11], null               ; f4280404 fa000000
	v_cvt_f16_f32_e32 v2, v2                                    ; 7e041502
	v_interp_p1_f32_e32 v3, v0, attr1.x                         ; c80c0400
	v_interp_p2_f32_e32 v3, v1, attr1.x                         ; c80d0401
	v_cvt_f16_f32_sdwa v2, v3 dst_sel:WORD_1 dst_unused:UNUSED_PRESERVE src0_sel:DWORD ; 7e0414f9 00061503
	v_interp_p1_f32_e32 v3, v0, attr1.y                         ; c80c0500
	v_interp_p2_f32_e32 v3, v1, attr1.y                         ; c80d0501
	v_cvt_f16_f32_e32 v3, v3                                    ; 7e061503
	v_mul_f16_e32 v4, v3, v3                                    ; 6a080703
	v_fma_f16 v4, v2, v2, v4 op_sel:[1,1,0,0]                   ; d74b1804 04120502
	v_fmac_f16_e32 v4, v2, v2                                   ; 6c080502
	v_rsq_f16_e32 v4, v4                                        ; 7e08ad04
	v_pk_mul_f16 v2, v2, v4 op_sel_hi:[1,0]                     ; cc100002 08020902
	v_mul_f16_e32 v3, v3, v4                                    ; 6a060903
	v_interp_p1_f32_e32 v4, v0, attr0.x                         ; c8100000
	v_interp_p2_f32_e32 v4, v1, attr0.x                         ; c8110001
	v_interp_p1_f32_e32 v5, v0, attr0.y                         ; c8140100
	v_interp_p2_f32_e32 v5, v1, attr0.y                         ; c8150101
	v_interp_p1_f32_e32 v0, v0, attr0.z                         ; c8000200
	v_interp_p2_f32_e32 v0, v1, attr0.z                         ; c8010201
	s_waitcnt lgkmcnt(0)                                        ; bf8cc07f
	v_sub_f32_e32 v1, s0, v4                                    ; 08020800
	v_sub_f32_e32 v6, s1, v5                                    ; 080c0a01
	v_sub_f32_e32 v7, s2, v0                                    ; 080e0002
	v_mul_f32_e32 v8, v7, v7                                    ; 10100f07
	v_fmac_f32_e32 v8, v6, v6                                   ; 56100d06
	v_fmac_f32_e32 v8, v1, v1                                   ; 56100301
	v_rsq_f32_e32 v8, v8                                        ; 7e105d08
	v_fma_mixlo_f16 v1, v1, v8, neg(0)                          ; cc210001 82021101
	v_cvt_f16_f32_e32 v9, s12                                   ; 7e12140c
	v_cvt_f16_f32_sdwa v9, s13 dst_sel:WORD_1 dst_unused:UNUSED_PRESERVE src0_sel:DWORD ; 7e1214f9 0086150d
	v_cvt_f16_f32_e32 v10, s14                                  ; 7e14140e
	v_fma_mixlo_f16 v6, v6, v8, neg(0)                          ; cc210006 82021106
	v_fma_mixlo_f16 v7, v7, v8, neg(0)                          ; cc210007 82021107
	v_cvt_f16_f32_e32 v8, s16                                   ; 7e101410
	v_cvt_f16_f32_sdwa v8, s17 dst_sel:WORD_1 dst_unused:UNUSED_PRESERVE src0_sel:DWORD ; 7e1014f9 00861511
	v_cvt_f16_f32_e32 v11, s18                                  ; 7e161412
	v_pk_mul_f16 v9, v9, v8                                     ; cc100009 18021109
	v_mul_f16_e32 v10, v10, v11                                 ; 6a14170a
	v_mov_b32_sdwa v12, v9 dst_sel:WORD_0 dst_unused:UNUSED_PRESERVE src0_sel:WORD_1 ; 7e1802f9 00051409
	v_pack_b32_f16 v13, v1, v6                                  ; d711000d 00020d01
	s_mov_b32 s0, 0                                             ; be800380
BB1:
	s_cmp_ge_i32 s0, 8                                          ; bf038800
	s_cbranch_scc1 BB5                                          ; bf850075
BB4:
	s_lshl_b32 s1, s0, 6                                        ; 8f018600
	s_buffer_load_dwordx4 s[12:15], s[4:7], s1 offset:0x20      ; f4280302 02000020
	s_add_i32 s2, 0x50, s1                                      ; 810201ff 00000050
	s_clause 0x1                                                ; bfa10001
	s_buffer_load_dwordx4 s[20:23], s[4:7], s2                  ; f4280502 04000000
	s_buffer_load_dwordx4 s[24:27], s[4:7], s1 offset:0x30      ; f4280602 02000030
	s_buffer_load_dwordx4 s[28:31], s[8:11], 0x20               ; f4280704 fa000020
	s_waitcnt lgkmcnt(0)                                        ; bf8cc07f
	v_sub_f32_e32 v14, s12, v4                                  ; 081c080c
	v_sub_f32_e32 v15, s13, v5                                  ; 081e0a0d
	v_sub_f32_e32 v16, s14, v0                                  ; 0820000e
	v_mul_f32_e32 v17, v16, v16                                 ; 10222110
	v_fmac_f32_e32 v17, v15, v15                                ; 56221f0f
	v_fmac_f32_e32 v17, v14, v14                                ; 56221d0e
	v_sqrt_f32_e32 v18, v17                                     ; 7e246711
	v_rsq_f32_e32 v17, v17                                      ; 7e225d11
	v_fma_mixlo_f16 v14, v14, v17, neg(0)                       ; cc21000e 8202230e
	v_fma_mixlo_f16 v15, v15, v17, neg(0)                       ; cc21000f 8202230f
	v_fma_mixlo_f16 v16, v16, v17, neg(0)                       ; cc210010 82022310
	v_pack_b32_f16 v17, v14, v15                                ; d7110011 00021f0e
	v_pk_add_f16 v17, v17, v13                                  ; cc0f0011 18021b11
	v_add_f16_e32 v19, v16, v7                                  ; 64260f10
	v_mul_f16_e32 v20, v19, v19                                 ; 6a282713
	v_fma_f16 v20, v17, v17, v20 op_sel:[1,1,0,0]               ; d74b1814 04522311
	v_fmac_f16_e32 v20, v17, v17                                ; 6c282311
	v_rsq_f16_e32 v20, v20                                      ; 7e28ad14
	v_pk_mul_f16 v17, v17, v20 op_sel_hi:[1,0]                  ; cc100011 08022911
	v_mul_f16_e32 v19, v19, v20                                 ; 6a262913
	v_cvt_f16_f32_e32 v18, v18                                  ; 7e241512
	v_mul_f16_e32 v20, v7, v19                                  ; 6a282707
	v_fma_f16 v20, v6, v17, v20 op_sel:[0,1,0,0]                ; d74b1014 04522306
	s_buffer_load_dwordx4 s[12:15], s[8:11], 0x10               ; f4280304 fa000010
	v_cvt_f16_f32_e32 v21, s22                                  ; 7e2a1416
	v_cvt_f16_f32_e32 v22, s23                                  ; 7e2c1417
	v_cvt_f16_f32_e32 v23, s20                                  ; 7e2e1414
	v_cvt_f16_f32_e32 v24, s21                                  ; 7e301415
	v_fmac_f16_e32 v21, v18, v22                                ; 6c2a2d12
	v_fma_f16 v18, v18, v21, 1.0                                ; d74b0012 03ca2b12
	v_rcp_f16_e32 v18, v18                                      ; 7e24a912
	s_add_u32 s1, 64, s1                                        ; 800101c0
	s_buffer_load_dwordx4 s[20:23], s[4:7], s1                  ; f4280502 02000000
	v_cvt_f16_f32_e32 v21, s24                                  ; 7e2a1418
	v_cvt_f16_f32_e32 v22, s25                                  ; 7e2c1419
	v_cvt_f16_f32_e32 v25, s26                                  ; 7e32141a
	v_cvt_f16_f32_e32 v26, s29                                  ; 7e34141d
	v_cvt_f16_f32_e32 v27, s30                                  ; 7e36141e
	v_mul_f16_e32 v25, v16, v25                                 ; 6a323310
	v_fmac_f16_e32 v25, v15, v22                                ; 6c322d0f
	v_fmac_f16_e32 v25, v14, v21                                ; 6c322b0e
	v_fma_f16 v28, v25, v23, v24 clamp                          ; d74b801c 04622f19
	v_fmac_f16_e32 v20, v1, v17                                 ; 6c282301
	v_sub_f16_e64 v29, 1.0, v20 clamp                           ; d533801d 000228f2
	v_mul_f16_e32 v27, v27, v29                                 ; 6a363b1b
	v_fmac_f16_e32 v26, v27, v29                                ; 6c343b1b
	v_mul_f16_e32 v27, v3, v19                                  ; 6a362703
	v_fma_f16 v27, v2, v17, v27 op_sel:[1,1,0,0]                ; d74b181b 046e2302
	v_fma_f16 v17, v2, v17, v27 clamp                           ; d74b8011 046e2302
	v_cvt_f16_f32_e32 v27, s28                                  ; 7e36141c
	v_mul_f16_e32 v27, 0x5000, v27                              ; 6a3636ff 00005000
	v_log_f16_e32 v17, v17                                      ; 7e22af11
	v_mul_f16_e32 v17, v17, v27                                 ; 6a223711
	v_exp_f16_e32 v17, v17                                      ; 7e22b111
	v_mul_f16_e32 v17, v17, v26                                 ; 6a223511
	v_mul_f16_e32 v16, v3, v16                                  ; 6a202103
	v_fma_f16 v15, v2, v15, v16 op_sel:[1,0,0,0]                ; d74b080f 04421f02
	v_fma_f16 v16, v2, v14, v15 clamp                           ; d74b8010 043e1d02
	v_mul_f16_e32 v14, v11, v16                                 ; 6a1c210b
	s_waitcnt lgkmcnt(0)                                        ; bf8cc07f
	v_cvt_f16_f32_e32 v15, s12                                  ; 7e1e140c
	v_cvt_f16_f32_sdwa v15, s13 dst_sel:WORD_1 dst_unused:UNUSED_PRESERVE src0_sel:DWORD ; 7e1e14f9 0086150d
	v_cvt_f16_f32_e32 v29, s14                                  ; 7e3a140e
	v_pk_mul_f16 v15, v15, v17 op_sel_hi:[1,0]                  ; cc10000f 0802230f
	v_pk_fma_f16 v15, v8, v16, v15 op_sel_hi:[1,0,1]            ; cc0e400f 0c3e2108
	v_fmac_f16_e32 v14, v29, v17                                ; 6c1c231d
	v_cvt_f16_f32_e32 v16, s20                                  ; 7e201414
	v_cvt_f16_f32_sdwa v16, s21 dst_sel:WORD_1 dst_unused:UNUSED_PRESERVE src0_sel:DWORD ; 7e2014f9 00861515
	v_cvt_f16_f32_e32 v17, s22                                  ; 7e221416
	v_pk_mul_f16 v15, v15, v16                                  ; cc10000f 1802210f
	v_mul_f16_e32 v14, v14, v17                                 ; 6a1c230e
	v_mul_f16_e32 v16, v18, v28                                 ; 6a203912
	v_mov_b32_sdwa v9, v12 dst_sel:WORD_1 dst_unused:UNUSED_PRESERVE src0_sel:WORD_0 ; 7e1202f9 0004150c
	v_pk_fma_f16 v9, v15, v16, v9 op_sel_hi:[1,0,1]             ; cc0e4009 0c26210f
	v_fmac_f16_e32 v10, v14, v16                                ; 6c14210e
	s_add_u32 s0, s0, 1                                         ; 80008100
	v_mov_b32_sdwa v12, v9 dst_sel:WORD_0 dst_unused:UNUSED_PRESERVE src0_sel:WORD_1 ; 7e1802f9 00051409
	s_branch BB1                                                ; bf82ff89
BB5:
	v_cvt_f16_f32_sdwa v10, s19 dst_sel:WORD_1 dst_unused:UNUSED_PRESERVE src0_sel:DWORD ; 7e1414f9 00861513
	v_mov_b32_sdwa v9, v12 dst_sel:WORD_1 dst_unused:UNUSED_PRESERVE src0_sel:WORD_0 ; 7e1202f9 0004150c
	exp mrt0 v9, v9, v10, v10 done compr vm                     ; f8001c0f 80800a09
	s_endpgm                                                    ; bf810000



Pixel Shader:
*** SHADER STATS ***
Driver pipeline hash: 14777686784332085784
SGPRs: 128
VGPRs: 32
Spilled SGPRs: 0
Spilled VGPRs: 0
Code size: 784
LDS size: 0
Scratch size: 0
Subgroups per SIMD: 32
Hash: 1966397345
Instructions: 146
Copies: 10
Branches: 2
Latency: 5099
Inverse Throughput: 1238
VMEM Clause: 0
SMEM Clause: 8
Pre-Sched SGPRs: 17
Pre-Sched VGPRs: 24
********************
