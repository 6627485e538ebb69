BB0:
	s_setprio 3                                                 ; bf8f0003
	s_bfm_b64 s[0:1], s3, 0                                     ; 92808003
	s_bitcmp1_b32 s3, 6                                         ; bf0d8603
	s_cselect_b64 exec, -1, s[0:1]                              ; 85fe00c1
	s_mov_b64 s[0:1], exec                                      ; be80047e
	s_cbranch_execz BB6                                         ; bf880028
BB1:
	s_mov_b32 s4, s8                                            ; be840308
	s_movk_i32 s5, 0x8000                                       ; b0058000
	s_load_dwordx4 s[4:7], s[4:5], null                         ; f4080102 fa000000
	v_add_nc_u32_e32 v4, s9, v5                                 ; 4a080a09
	s_waitcnt lgkmcnt(0)                                        ; bf8cc07f
	buffer_load_dwordx4 v[8:11], v4, s[4:7], 0 idxen            ; e0382000 80010804
	s_mov_b32 s4, s11                                           ; be84030b
	s_movk_i32 s11, 0x8000                                      ; b00b8000
	s_load_dwordx4 s[16:19], s[10:11], null                     ; f4080405 fa000000
	s_waitcnt lgkmcnt(0)                                        ; bf8cc07f
	s_clause 0x3                                                ; bfa10003
	s_buffer_load_dwordx4 s[20:23], s[16:19], 0x30              ; f4280508 fa000030
	s_buffer_load_dwordx4 s[24:27], s[16:19], 0x20              ; f4280608 fa000020
	s_buffer_load_dwordx4 s[28:31], s[16:19], 0x10              ; f4280708 fa000010
	s_buffer_load_dwordx4 s[16:19], s[16:19], null              ; f4280408 fa000000
	s_waitcnt vmcnt(0) lgkmcnt(0)                               ; bf8c0070
	v_mul_f32_e32 v6, s20, v11                                  ; 100c1614
	v_mul_f32_e32 v7, s21, v11                                  ; 100e1615
	v_mul_f32_e32 v4, s22, v11                                  ; 10081616
	v_mul_f32_e32 v2, s23, v11                                  ; 10041617
	v_fmac_f32_e32 v6, s24, v10                                 ; 560c1418
	v_fmac_f32_e32 v7, s25, v10                                 ; 560e1419
	v_fmac_f32_e32 v4, s26, v10                                 ; 5608141a
	v_fmac_f32_e32 v2, s27, v10                                 ; 5604141b
	v_fmac_f32_e32 v6, s28, v9                                  ; 560c121c
	v_fmac_f32_e32 v7, s29, v9                                  ; 560e121d
	v_fmac_f32_e32 v4, s30, v9                                  ; 5608121e
	v_fmac_f32_e32 v2, s31, v9                                  ; 5604121f
	v_fmac_f32_e32 v6, s16, v8                                  ; 560c1010
	v_fmac_f32_e32 v7, s17, v8                                  ; 560e1011
	v_fmac_f32_e32 v4, s18, v8                                  ; 56081012
	v_fmac_f32_e32 v2, s19, v8                                  ; 56041013
	s_mov_b32 s11, s4                                           ; be8b0304
BB6:
	s_mov_b64 exec, -1                                          ; befe04c1
	s_lshr_b32 s10, s3, 8                                       ; 900a8803
	s_bfm_b64 s[4:5], s10, 0                                    ; 9284800a
	s_bitcmp1_b32 s10, 6                                        ; bf0d860a
	s_cselect_b64 s[4:5], -1, s[4:5]                            ; 858404c1
	s_and_b32 s10, s11, 11                                      ; 870a8b0b
	s_cbranch_scc0 BB68                                         ; bf8400ed
BB7:
	v_mbcnt_lo_u32_b32 v3, -1, 0                                ; d7650003 000100c1
	v_mbcnt_hi_u32_b32 v3, -1, v3                               ; d7660003 000206c1
	s_bfe_u32 s10, s3, 0x40018                                  ; 938aff03 00040018
	v_lshl_add_u32 v8, s10, 6, v3                               ; d7460008 040d0c0a
	v_mul_u32_u24_e32 v9, 28, v8                                ; 1612109c
	s_mov_b64 exec, s[0:1]                                      ; befe0400
BB8:
	ds_write_b32 v9, v2 offset:12                               ; d834000c 00000209
	v_rcp_f32_e32 v10, v2                                       ; 7e145502
	v_mul_f32_e32 v11, v6, v10                                  ; 10161506
	v_mul_f32_e32 v10, v7, v10                                  ; 10141507
	ds_write2_b32 v9, v11, v10 offset1:1                        ; d8380100 000a0b09
	v_mov_b32_e32 v10, 0                                        ; 7e140280
	ds_write_b8 v9, v10 offset:16                               ; d8780010 00000a09
BB13:
	s_waitcnt lgkmcnt(0)                                        ; bf8cc07f
	s_barrier                                                   ; bf8a0000
	s_mov_b64 exec, s[4:5]                                      ; befe0404
	s_cbranch_execz BB31                                        ; bf880072
BB14:
	v_mul_u32_u24_sdwa v10, 28, v0 dst_sel:DWORD dst_unused:UNUSED_PAD src0_sel:DWORD src1_sel:WORD_0 ; 161400f9 0486069c
	ds_read_b32 v11, v10 offset:12                              ; d8d8000c 0b00000a
	v_mul_u32_u24_sdwa v0, 28, v0 dst_sel:DWORD dst_unused:UNUSED_PAD src0_sel:DWORD src1_sel:WORD_1 ; 160000f9 0586069c
	ds_read_b32 v12, v0 offset:12                               ; d8d8000c 0c000000
	v_mul_u32_u24_sdwa v1, 28, v1 dst_sel:DWORD dst_unused:UNUSED_PAD src0_sel:DWORD src1_sel:WORD_0 ; 160202f9 0486069c
	ds_read_b32 v13, v1 offset:12                               ; d8d8000c 0d000001
	ds_read2_b32 v[14:15], v10 offset1:1                        ; d8dc0100 0e00000a
	ds_read2_b32 v[16:17], v0 offset1:1                         ; d8dc0100 10000000
	ds_read2_b32 v[18:19], v1 offset1:1                         ; d8dc0100 12000001
	s_waitcnt lgkmcnt(4)                                        ; bf8cc47f
	v_cmp_gt_f32_e32 vcc, 0, v12                                ; 7c081880
	v_cmp_gt_f32_e64 s[6:7], 0, v11                             ; d4040006 00021680
	s_xor_b64 s[16:17], vcc, s[6:7]                             ; 8990066a
	s_or_b64 s[18:19], vcc, s[6:7]                              ; 8892066a
	s_and_b64 s[6:7], vcc, s[6:7]                               ; 8786066a
	s_waitcnt lgkmcnt(3)                                        ; bf8cc37f
	v_cmp_gt_f32_e32 vcc, 0, v13                                ; 7c081a80
	s_xor_b64 s[16:17], vcc, s[16:17]                           ; 8990106a
	s_or_b64 s[18:19], vcc, s[18:19]                            ; 8892126a
	s_and_b64 s[6:7], vcc, s[6:7]                               ; 8786066a
	s_waitcnt lgkmcnt(0)                                        ; bf8cc07f
	v_sub_f32_e32 v11, v18, v14                                 ; 08161d12
	v_sub_f32_e32 v12, v17, v15                                 ; 08181f11
	v_sub_f32_e32 v13, v14, v16                                 ; 081a210e
	v_sub_f32_e32 v20, v15, v19                                 ; 0828270f
	v_mul_f32_e32 v11, v11, v12                                 ; 1016190b
	v_fma_f32 v11, v13, -v20, v11                               ; d54b000b 442e290d
	v_cndmask_b32_e64 v11, v11, -v11, s[16:17]                  ; d501000b 4042170b
	s_and_b32 s16, s11, 4                                       ; 8710840b
	v_cmp_gt_f32_e32 vcc, 0, v11                                ; 7c081680
	v_cmp_lt_f32_e64 s[16:17], 0, v11                           ; d4010010 00021680
	s_cselect_b64 s[16:17], s[16:17], vcc                       ; 85906a10
	s_and_b32 s21, s11, 2                                       ; 8715820b
	s_cselect_b64 s[22:23], -1, 0                               ; 859680c1
	s_and_b32 s20, s11, 1                                       ; 8714810b
	s_cselect_b64 s[20:21], -1, 0                               ; 859480c1
	s_and_b64 s[20:21], s[16:17], s[20:21]                      ; 87941410
	s_andn2_b64 s[16:17], s[22:23], s[16:17]                    ; 8a901016
	s_or_b64 s[16:17], s[20:21], s[16:17]                       ; 88901014
	v_cmp_gt_f32_e64 s[20:21], 0x7f800000, |v11|                ; d4040214 000216ff 7f800000
	s_and_b64 s[16:17], s[16:17], s[20:21]                      ; 87901410
	s_nor_b64 s[6:7], s[6:7], s[16:17]                          ; 8d861006
	s_and_saveexec_b64 s[6:7], s[6:7]                           ; be862406
	s_cbranch_execz BB26                                        ; bf880034
BB15:
	v_min3_f32 v11, v14, v16, v18                               ; d551000b 044a210e
	v_max3_f32 v16, v14, v16, v18                               ; d5540010 044a210e
	v_min3_f32 v18, v15, v17, v19                               ; d5510012 044e230f
	v_max3_f32 v17, v15, v17, v19                               ; d5540011 044e230f
	v_min_f32_e32 v12, v16, v17                                 ; 1e182310
	v_max_f32_e32 v13, v11, v18                                 ; 201a250b
	v_cmp_lt_f32_e32 vcc, 1.0, v13                              ; 7c021af2
	v_cmp_gt_f32_e64 s[16:17], -1.0, v12                        ; d4040010 000218f3
	s_or_b64 s[16:17], vcc, s[16:17]                            ; 8890106a
	s_and_b32 s20, s11, 8                                       ; 8714880b
	s_cbranch_scc0 BB18                                         ; bf840017
BB16:
	s_ashr_i32 s11, s11, 24                                     ; 910b980b
	v_ldexp_f32 v12, 1.0, s11                                   ; d762000c 000016f2
	v_fma_f32 v11, v11, s12, s14                                ; d54b000b 0038190b
	v_fma_f32 v16, v16, s12, s14                                ; d54b0010 00381910
	v_sub_f32_e32 v11, v11, v12                                 ; 0816190b
	v_add_f32_e32 v16, v16, v12                                 ; 06201910
	v_rndne_f32_e32 v11, v11                                    ; 7e16470b
	v_rndne_f32_e32 v16, v16                                    ; 7e204710
	v_cmp_eq_f32_e32 vcc, v11, v16                              ; 7c04210b
	s_or_b64 s[16:17], s[16:17], vcc                            ; 88906a10
	v_fma_f32 v11, v18, s13, s15                                ; d54b000b 003c1b12
	v_fma_f32 v13, v17, s13, s15                                ; d54b000d 003c1b11
	v_sub_f32_e32 v11, v11, v12                                 ; 0816190b
	v_add_f32_e32 v12, v13, v12                                 ; 0618190d
	v_rndne_f32_e32 v11, v11                                    ; 7e16470b
	v_rndne_f32_e32 v12, v12                                    ; 7e18470c
	v_cmp_eq_f32_e32 vcc, v11, v12                              ; 7c04190b
	s_or_b64 s[16:17], s[16:17], vcc                            ; 88906a10
BB18:
	s_orn2_b64 s[12:13], s[18:19], s[16:17]                     ; 8b8c1012
	s_and_saveexec_b64 s[12:13], s[12:13]                       ; be8c240c
BB19:
	v_mov_b32_e32 v11, 1                                        ; 7e160281
	ds_write_b8 v10, v11 offset:16                              ; d8780010 00000b0a
	ds_write_b8 v0, v11 offset:16                               ; d8780010 00000b00
	ds_write_b8 v1, v11 offset:16                               ; d8780010 00000b01
	s_mov_b64 s[14:15], -1                                      ; be8e04c1
BB21:
	s_andn2_b64 exec, s[12:13], exec                            ; 8afe7e0c
BB22:
	s_orn2_b64 s[14:15], 0, exec                                ; 8b8e7e80
BB24:
	s_mov_b64 exec, s[12:13]                                    ; befe040c
BB26:
	s_andn2_b64 exec, s[6:7], exec                              ; 8afe7e06
BB27:
	s_andn2_b64 s[14:15], s[14:15], exec                        ; 8a8e7e0e
BB29:
	s_mov_b64 exec, s[6:7]                                      ; befe0406
BB31:
	s_andn2_b64 exec, -1, exec                                  ; 8afe7ec1
BB32:
	s_andn2_b64 s[14:15], s[14:15], exec                        ; 8a8e7e0e
BB34:
	s_waitcnt lgkmcnt(0)                                        ; bf8cc07f
	s_barrier                                                   ; bf8a0000
	s_mov_b64 exec, s[0:1]                                      ; befe0400
BB35:
	ds_read_u8_d16 v11, v9 offset:16                            ; da880010 0b000009
	s_waitcnt lgkmcnt(0)                                        ; bf8cc07f
	v_cmp_ne_i16_e32 vcc, 0, v11                                ; 7d1a1680
BB37:
	s_andn2_b64 exec, -1, exec                                  ; 8afe7ec1
BB38:
	s_andn2_b64 vcc, vcc, exec                                  ; 8aea7e6a
BB40:
	s_bcnt1_i32_b64 s0, vcc                                     ; be80106a
	s_mov_b64 exec, 1                                           ; befe0481
BB41:
	v_mov_b32_e32 v11, s10                                      ; 7e16020a
	v_mov_b32_e32 v12, s0                                       ; 7e180200
	ds_write_b8 v11, v12 offset:3584                            ; d8780e00 00000c0b
	s_waitcnt lgkmcnt(0)                                        ; bf8cc07f
	s_barrier                                                   ; bf8a0000
	v_mov_b32_e32 v11, 0                                        ; 7e160280
	ds_read_b32 v11, v11 offset:3584                            ; d8d80e00 0b00000b
BB46:
	s_mov_b64 exec, -1                                          ; befe04c1
	s_bfe_u32 s3, s3, 0x4001c                                   ; 9383ff03 0004001c
	v_mad_i32_i24 v3, v3, -4, 16                                ; d5420003 02418903
	v_lshrrev_b32_e64 v12, v3, 0x1010101                        ; d516000c 0001ff03 01010101
	v_lshrrev_b32_e32 v3, v3, v12                               ; 2c061903
	s_waitcnt lgkmcnt(0)                                        ; bf8cc07f
	v_permlane16_b32 v11, v11, 0, 0                             ; d777000b 0201010b
	v_dot4_u32_u8 v3, v11, v3, 0                                ; cc174003 1a02070b
	v_readlane_b32 s0, v3, s10                                  ; d7600000 00001503
	v_readlane_b32 s1, v3, s3                                   ; d7600001 00000703
	s_mov_b64 s[6:7], vcc                                       ; be86046a
	v_mbcnt_lo_u32_b32 v3, s6, s0                               ; d7650003 00000006
	v_mbcnt_hi_u32_b32 v3, s7, v3                               ; d7660003 00020607
	s_bfe_u32 s0, s2, 0x90016                                   ; 9380ff02 00090016
	s_cmp_eq_i32 s1, 0                                          ; bf008001
	s_cselect_b64 s[2:3], -1, 0                                 ; 858280c1
	s_cselect_b32 s0, 0, s0                                     ; 85000080
	s_cmp_eq_i32 s10, 0                                         ; bf00800a
	s_cbranch_scc0 BB49                                         ; bf840003
BB47:
	s_lshl_b32 s0, s0, 12                                       ; 8f008c00
	s_or_b32 m0, s0, s1                                         ; 887c0100
	s_sendmsg sendmsg(MSG_GS_ALLOC_REQ)                         ; bf900009
BB49:
	s_mov_b64 exec, vcc                                         ; befe046a
	s_cbranch_execz BB55                                        ; bf88000a
BB50:
	v_mul_lo_u32 v11, 28, v3                                    ; d569000b 0002069c
	ds_write_b8 v9, v3 offset:17                                ; d8780011 00000309
	ds_write2_b32 v11, v6, v7 offset1:1                         ; d8380100 0007060b
	ds_write2_b32 v11, v4, v2 offset0:2 offset1:3               ; d8380302 0002040b
	ds_write_b32 v11, v5 offset:20                              ; d8340014 0000050b
BB55:
	s_mov_b64 exec, -1                                          ; befe04c1
	s_waitcnt lgkmcnt(0)                                        ; bf8cc07f
	s_barrier                                                   ; bf8a0000
	v_cmpx_gt_i32_e32 s1, v8                                    ; 7d281001
	s_mov_b64 s[0:1], exec                                      ; be80047e
	s_cbranch_execz BB61                                        ; bf880008
BB56:
	ds_read2_b32 v[6:7], v9 offset1:1                           ; d8dc0100 06000009
	ds_read2_b32 v[4:5], v9 offset0:2 offset1:3                 ; d8dc0302 04000009
	ds_read_b32 v2, v9 offset:20                                ; d8d80014 02000009
	s_waitcnt lgkmcnt(0)                                        ; bf8cc07f
	v_swap_b32 v2, v5                                           ; 7e04cb05
BB61:
	s_mov_b64 exec, s[14:15]                                    ; befe040e
	s_cbranch_execz BB64                                        ; bf88000c
BB62:
	ds_read_u8 v3, v10 offset:17                                ; d8e80011 0300000a
	ds_read_u8 v0, v0 offset:17                                 ; d8e80011 00000000
	ds_read_u8 v1, v1 offset:17                                 ; d8e80011 01000001
	s_waitcnt lgkmcnt(1)                                        ; bf8cc17f
	v_lshl_or_b32 v0, v0, 10, v3                                ; d76f0000 040d1500
	s_waitcnt lgkmcnt(0)                                        ; bf8cc07f
	v_lshl_or_b32 v3, v1, 20, v0                                ; d76f0003 04012901
BB64:
	s_andn2_b64 exec, -1, exec                                  ; 8afe7ec1
BB65:
	v_bfrev_b32_e32 v3, 1                                       ; 7e067081
BB67:
	s_andn2_b64 s[4:5], s[4:5], s[2:3]                          ; 8a840204
	s_branch BB72                                               ; bf820010
BB68:
	s_bfe_u32 s3, s3, 0x40018                                   ; 9383ff03 00040018
	s_cbranch_scc1 BB71                                         ; bf850007
BB69:
	s_bfe_u32 s3, s2, 0x9000c                                   ; 9383ff02 0009000c
	s_bfe_u32 s2, s2, 0x90016                                   ; 9382ff02 00090016
	s_lshl_b32 s2, s2, 12                                       ; 8f028c02
	s_or_b32 m0, s2, s3                                         ; 887c0302
	s_sendmsg sendmsg(MSG_GS_ALLOC_REQ)                         ; bf900009
BB71:
	v_lshlrev_b32_sdwa v3, 10, v0 dst_sel:DWORD dst_unused:UNUSED_PAD src0_sel:DWORD src1_sel:WORD_1 ; 340600f9 0586068a
	v_or_b32_sdwa v0, v0, v3 dst_sel:DWORD dst_unused:UNUSED_PAD src0_sel:WORD_0 src1_sel:DWORD ; 380006f9 06040600
	v_lshl_or_b32 v3, v1, 20, v0                                ; d76f0003 04012901
BB72:
	s_mov_b64 exec, s[0:1]                                      ; befe0400
	s_cbranch_execz BB84                                        ; bf88001e
BB73:
	s_mov_b32 s6, s9                                            ; be860309
	s_movk_i32 s9, 0x8000                                       ; b0098000
	s_load_dwordx4 s[0:3], s[8:9], null                         ; f4080004 fa000000
	v_add_nc_u32_e32 v5, s6, v5                                 ; 4a0a0a06
	s_waitcnt lgkmcnt(0)                                        ; bf8cc07f
	buffer_load_dwordx4 v[8:11], v5, s[0:3], 0 idxen            ; e0382000 80000805
	s_mov_b64 s[0:1], exec                                      ; be80047e
	s_waitcnt vmcnt(0)                                          ; bf8c3f70
	v_cmpx_lt_f32_e32 0, v11                                    ; 7c221680
BB74:
	v_mul_f32_e32 v5, v11, v11                                  ; 100a170b
	v_fmac_f32_e32 v5, v10, v10                                 ; 560a150a
	v_fmac_f32_e32 v5, v9, v9                                   ; 560a1309
	v_fmac_f32_e32 v5, v8, v8                                   ; 560a1108
	v_rsq_f32_e32 v5, v5                                        ; 7e0a5d05
	v_mul_f32_e32 v8, v8, v5                                    ; 10100b08
	v_mul_f32_e32 v9, v9, v5                                    ; 10120b09
	v_mul_f32_e32 v10, v10, v5                                  ; 10140b0a
	v_mul_f32_e32 v5, v11, v5                                   ; 100a0b0b
BB76:
	s_andn2_b64 exec, s[0:1], exec                              ; 8afe7e00
BB77:
	v_mov_b32_e32 v5, 0                                         ; 7e0a0280
	v_lshrrev_b64 v[8:9], 0, 0                                  ; d7000008 00010080
	v_mov_b32_e32 v10, 0                                        ; 7e140280
BB79:
	s_mov_b64 exec, s[0:1]                                      ; befe0400
	exp pos0 v6, v7, v4, v2 done                                ; f80008cf 02040706
	exp param0 v8, v9, v10, v5                                  ; f800020f 050a0908
BB84:
	s_waitcnt expcnt(0)                                         ; bf8cff0f
	s_mov_b64 exec, s[4:5]                                      ; befe0404
	s_cbranch_execz BB90                                        ; bf880002
BB85:
	exp prim v3, off, off, off done                             ; f8000941 80808003
BB90:
	s_endpgm                                                    ; bf810000



Vertex Shader as ESGS:
*** SHADER STATS ***
Driver pipeline hash: 14303988756118713916
SGPRs: 128
VGPRs: 24
Spilled SGPRs: 0
Spilled VGPRs: 0
Code size: 1376
LDS size: 4096
Scratch size: 0
Subgroups per SIMD: 32
Hash: 2850244437
Instructions: 263
Copies: 36
Branches: 13
Latency: 887
Inverse Throughput: 93
VMEM Clause: 2
SMEM Clause: 4
Pre-Sched SGPRs: 25
Pre-Sched VGPRs: 21
********************
