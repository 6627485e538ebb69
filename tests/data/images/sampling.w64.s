BB0:
	s_movk_i32 s3, 0x8000                                       ; b0038000
	s_clause 0x2                                                ; bfa10002
	s_load_dwordx4 s[4:7], s[2:3], 0x40                         ; f4080101 fa000040
	s_load_dwordx8 s[8:15], s[2:3], 0x80                        ; f40c0201 fa000080
	s_load_dwordx4 s[16:19], s[2:3], 0xd0                       ; f4080401 fa0000d0
	v_lshlrev_b32_e32 v1, 5, v0                                 ; 34020085
	s_waitcnt lgkmcnt(0)                                        ; bf8cc07f
	s_clause 0x1                                                ; bfa10001
	buffer_load_dwordx4 v[4:7], v1, s[4:7], 0 offen             ; e0381000 80010401
	buffer_load_dwordx4 v[8:11], v1, s[4:7], 0 offen offset:16  ; e0381010 80010801
	s_mov_b32 s0, 0x40400000                                    ; be8003ff 40400000
	v_mov_b32_e32 v1, 0x53d                                     ; 7e0202ff 0000053d
	s_waitcnt vmcnt(1)                                          ; bf8c3f71
	v_fma_f32 v2, s0, v4, -1.0                                  ; d54b0002 03ce0800
	v_fma_f32 v3, s0, v5, -1.0                                  ; d54b0003 03ce0a00
	s_waitcnt vmcnt(0)                                          ; bf8c3f70
	v_fma_f32 v12, 4.0, v8, -0.5                                ; d54b000c 03c610f6
	s_clause 0x1                                                ; bfa10001
	image_sample_lz_o v[16:19], v[1:3], s[8:15], s[16:19] dmask:0xf dim:SQ_RSRC_IMG_2D ; f0dc0f08 00821001
	image_sample_l v[20:23], [v2, v3, v12], s[8:15], s[16:19] dmask:0xf dim:SQ_RSRC_IMG_2D ; f0900f0a 00821402 00000c03
	s_clause 0x9                                                ; bfa10009
	s_load_dwordx4 s[4:7], s[2:3], 0x50                         ; f4080101 fa000050
	s_load_dwordx8 s[24:31], s[2:3], 0xe0                       ; f40c0601 fa0000e0
	s_load_dwordx4 s[20:23], s[2:3], 0x130                      ; f4080501 fa000130
	s_load_dwordx8 s[32:39], s[2:3], 0x140                      ; f40c0801 fa000140
	s_load_dwordx4 s[40:43], s[2:3], 0x190                      ; f4080a01 fa000190
	s_load_dwordx8 s[48:55], s[2:3], 0x1a0                      ; f40c0c01 fa0001a0
	s_load_dwordx4 s[44:47], s[2:3], 0x1f0                      ; f4080b01 fa0001f0
	s_load_dwordx8 s[56:63], s[2:3], 0x200                      ; f40c0e01 fa000200
	s_load_dwordx4 s[64:67], s[2:3], 0x250                      ; f4081001 fa000250
	s_load_dwordx8 s[72:79], s[2:3], 0x260                      ; f40c1201 fa000260
	v_lshlrev_b32_e32 v0, 4, v0                                 ; 34000084
	v_mov_b32_e32 v1, 0                                         ; 7e020280
	v_add_nc_u32_e32 v13, 0x1000, v0                            ; 4a1a00ff 00001000
	v_add_nc_u32_e32 v14, 0x1400, v0                            ; 4a1c00ff 00001400
	v_add_nc_u32_e32 v15, 0x1800, v0                            ; 4a1e00ff 00001800
	s_load_dwordx4 s[68:71], s[2:3], 0x2b0                      ; f4081101 fa0002b0
	v_fma_f32 v24, s0, v6, -1.0                                 ; d54b0018 03ce0c00
	v_fma_f32 v7, s0, v7, -1.0                                  ; d54b0007 03ce0e00
	v_add_f32_e32 v4, -0.5, v4                                  ; 060808f1
	v_add_f32_e32 v5, -0.5, v5                                  ; 060a0af1
	v_add_f32_e32 v6, -0.5, v6                                  ; 060c0cf1
	s_mov_b64 s[80:81], s[8:9]                                  ; bed00408
	s_mov_b64 s[82:83], s[10:11]                                ; bed2040a
	s_mov_b64 s[84:85], s[12:13]                                ; bed4040c
	s_mov_b64 s[86:87], s[14:15]                                ; bed6040e
	s_mov_b64 s[84:85], s[16:17]                                ; bed40410
	s_mov_b64 s[86:87], s[18:19]                                ; bed60412
	v_mul_f32_e32 v25, 2.0, v24                                 ; 103230f4
	v_rndne_f32_e32 v25, v25                                    ; 7e324719
	s_waitcnt lgkmcnt(0)                                        ; bf8cc07f
	s_mov_b64 s[88:89], s[24:25]                                ; bed80418
	s_mov_b64 s[90:91], s[26:27]                                ; beda041a
	s_mov_b64 s[92:93], s[28:29]                                ; bedc041c
	s_mov_b64 s[94:95], s[30:31]                                ; bede041e
	v_rndne_f32_e32 v7, v7                                      ; 7e0e4707
	v_cubema_f32 v26, v4, v5, v6                                ; d547001a 041a0b04
	s_mov_b64 s[96:97], s[32:33]                                ; bee00420
	s_mov_b64 s[98:99], s[34:35]                                ; bee20422
	s_mov_b64 s[100:101], s[36:37]                              ; bee40424
	s_mov_b64 s[102:103], s[38:39]                              ; bee60426
	v_rcp_f32_e64 v26, |v26|                                    ; d5aa011a 0000011a
	s_mov_b64 s[104:105], s[40:41]                              ; bee80428
	s_mov_b64 vcc, s[42:43]                                     ; beea042a
	v_cubesc_f32 v27, v4, v5, v6                                ; d545001b 041a0b04
	s_mov_b64 s[0:1], s[50:51]                                  ; be800432
	s_mov_b32 s80, s48                                          ; bed00330
	s_mov_b32 s88, s49                                          ; bed80331
	s_mov_b32 s96, s55                                          ; bee00337
	s_mov_b32 s101, s52                                         ; bee50334
	s_mov_b32 s102, s53                                         ; bee60335
	s_mov_b32 s103, s54                                         ; bee70336
	v_fmaak_f32 v27, v27, v26, 0x3fc00000                       ; 5a36351b 3fc00000
	v_cubetc_f32 v28, v4, v5, v6                                ; d546001c 041a0b04
	v_fmaak_f32 v26, v28, v26, 0x3fc00000                       ; 5a34351c 3fc00000
	s_mov_b32 s80, s64                                          ; bed00340
	s_mov_b32 s96, s67                                          ; bee00343
	s_mov_b32 s102, s65                                         ; bee60341
	s_mov_b32 s103, s66                                         ; bee70342
	v_cubeid_f32 v6, v4, v5, v6                                 ; d5440006 041a0b04
	v_mul_f32_e32 v4, 0.5, v9                                   ; 100812f0
	v_mul_f32_e32 v5, 0.5, v10                                  ; 100a14f0
	image_sample_d v[28:31], [v4, v1, v1, v5, v2, v3], s[8:15], s[16:19] dmask:0xf dim:SQ_RSRC_IMG_2D ; f0880f0c 00821c04 02050101 00000003
	v_fmamk_f32 v1, v7, 0x41000000, v6                          ; 58020d07 41000000
	v_mul_f32_e32 v7, 2.0, v3                                   ; 100e06f4
	v_rndne_f32_e32 v7, v7                                      ; 7e0e4707
	s_waitcnt vmcnt(1)                                          ; bf8c3f71
	buffer_store_dwordx4 v[20:23], v0, s[4:7], 0 offen glc      ; e0785000 80011400
	image_sample_l v[20:23], [v2, v3, v24, v12], s[24:31], s[20:23] dmask:0xf dim:SQ_RSRC_IMG_3D ; f0900f12 00a61402 000c1803
	s_load_dwordx8 s[16:23], s[2:3], 0x2c0                      ; f40c0401 fa0002c0
	s_mov_b32 s93, s0                                           ; bedd0300
	s_mov_b32 s94, s1                                           ; bede0301
	s_load_dwordx4 s[0:3], s[2:3], 0x310                        ; f4080001 fa000310
	buffer_store_dwordx4 v[16:19], v0, s[4:7], 0 offen offset:1024 glc ; e0785400 80011000
	image_sample_l v[16:19], [v2, v3, v25, v12], s[32:39], s[40:43] dmask:0xf dim:SQ_RSRC_IMG_2D_ARRAY ; f0900f2a 01481002 000c1903
	s_waitcnt vmcnt(2)                                          ; bf8c3f72
	buffer_store_dwordx4 v[28:31], v0, s[4:7], 0 offen offset:2048 glc ; e0785800 80011c00
	image_sample_l v[28:31], [v27, v26, v1, v12], s[48:55], s[44:47] dmask:0xf dim:SQ_RSRC_IMG_CUBE ; f0900f1a 016c1c1b 000c011a
	image_sample_c_lz v1, [v11, v2, v3], s[56:63], s[64:67] dmask:0x1 dim:SQ_RSRC_IMG_2D ; f0bc010a 020e010b 00000302
	s_mov_b64 s[40:41], s[72:73]                                ; bea80448
	s_mov_b64 s[42:43], s[74:75]                                ; beaa044a
	s_mov_b64 s[44:45], s[76:77]                                ; beac044c
	s_mov_b64 s[46:47], s[78:79]                                ; beae044e
	s_waitcnt vmcnt(3)                                          ; bf8c3f73
	buffer_store_dwordx4 v[20:23], v0, s[4:7], 0 offen offset:3072 glc ; e0785c00 80011400
	image_sample_l v[20:23], [v2, v7, v12], s[72:79], s[68:71] dmask:0xf dim:SQ_RSRC_IMG_1D_ARRAY ; f0900f22 02321402 00000c07
	v_add_nc_u32_e32 v7, 0x1c00, v0                             ; 4a0e00ff 00001c00
	s_waitcnt vmcnt(3)                                          ; bf8c3f73
	buffer_store_dwordx4 v[16:19], v13, s[4:7], 0 offen glc     ; e0785000 8001100d
	s_waitcnt lgkmcnt(0)                                        ; bf8cc07f
	s_mov_b64 s[48:49], s[0:1]                                  ; beb00400
	s_mov_b64 s[50:51], s[2:3]                                  ; beb20402
	image_sample_lz v[16:19], [v27, v26, v6], s[16:23], s[0:3] dmask:0xf dim:SQ_RSRC_IMG_CUBE ; f09c0f1a 0004101b 0000061a
	v_add_nc_u32_e32 v25, 0x2000, v0                            ; 4a3200ff 00002000
	s_mov_b32 s40, 0xf7ffffff                                   ; bea803ff f7ffffff
	s_and_b32 s84, s84, s40                                     ; 87542854
	s_waitcnt vmcnt(3)                                          ; bf8c3f73
	buffer_store_dwordx4 v[28:31], v14, s[4:7], 0 offen glc     ; e0785000 80011c0e
	image_gather4_lz v[28:31], v[2:3], s[8:15], s[84:87] dmask:0x4 dim:SQ_RSRC_IMG_2D ; f11c0408 02a21c02
	v_mov_b32_e32 v5, v2                                        ; 7e0a0302
	v_mov_b32_e32 v14, v3                                       ; 7e1c0303
	s_waitcnt vmcnt(3)                                          ; bf8c3f73
	v_mov_b32_e32 v2, v1                                        ; 7e040301
	v_mov_b32_e32 v3, v1                                        ; 7e060301
	v_mov_b32_e32 v4, v1                                        ; 7e080301
	buffer_store_dwordx4 v[1:4], v15, s[4:7], 0 offen glc       ; e0785000 8001010f
	v_rndne_f32_e32 v4, v24                                     ; 7e084718
	s_and_b32 s104, s104, s40                                   ; 87682868
	v_mov_b32_e32 v1, 0x3f02                                    ; 7e0202ff 00003f02
(invalid instruction)                                        ; f15c022a
	v_cndmask_b32_e32 v164, v1, v0, vcc                         ; 03480101
(invalid instruction)                                        ; 00040e05
	v_add_nc_u32_e32 v15, 0x2400, v0                            ; 4a1e00ff 00002400
	v_add_nc_u32_e32 v24, 0x2800, v0                            ; 4a3000ff 00002800
	s_and_b32 s0, s80, s40                                      ; 87002850
	s_mov_b32 s1, s102                                          ; be810366
	s_mov_b32 s2, s103                                          ; be820367
	s_mov_b32 s3, s96                                           ; be830360
	s_waitcnt vmcnt(3)                                          ; bf8c3f73
	buffer_store_dwordx4 v[20:23], v7, s[4:7], 0 offen glc      ; e0785000 80011407
	image_gather4_c_lz v[20:23], [v11, v5, v14], s[56:63], s[0:3] dmask:0x1 dim:SQ_RSRC_IMG_2D ; f13c010a 000e140b 00000e05
	s_and_b32 s48, s48, s40                                     ; 87302830
	image_gather4_lz v[11:14], [v27, v26, v6], s[16:23], s[48:51] dmask:0x1 dim:SQ_RSRC_IMG_CUBE ; f11c011a 01840b1b 0000061a
	v_add_nc_u32_e32 v26, 0x2c00, v0                            ; 4a3400ff 00002c00
	v_add_nc_u32_e32 v27, 0x3000, v0                            ; 4a3600ff 00003000
	s_bfe_u32 s95, s81, 0x2001e                                 ; 93dfff51 0002001e
	s_movk_i32 s96, 0xfff                                       ; b0600fff
	s_and_b32 s0, s82, s96                                      ; 87006052
	s_bfe_u32 s82, s82, 0xe000e                                 ; 93d2ff52 000e000e
	s_add_u32 s95, s95, 1                                       ; 805f815f
	s_lshl2_add_u32 s95, s0, s95                                ; 97df5f00
	s_add_u32 s82, s82, 1                                       ; 80528152
	s_bfe_u32 s0, s83, 0x4000c                                  ; 9380ff53 0004000c
	s_add_u32 s0, s0, 1                                         ; 80008100
	s_lshr_b32 s95, s95, s0                                     ; 905f005f
	s_lshr_b32 s0, s82, s0                                      ; 90000052
	s_max_u32 s95, s95, 1                                       ; 84df815f
	s_max_u32 s0, s0, 1                                         ; 84808100
	s_cmp_eq_i32 s81, 0                                         ; bf008051
	s_cselect_b32 s95, 0, s95                                   ; 855f5f80
	s_cselect_b32 s0, 0, s0                                     ; 85000080
	v_cvt_f32_i32_e32 v5, s95                                   ; 7e0a0a5f
	s_waitcnt vmcnt(4)                                          ; bf8c3f74
	buffer_store_dwordx4 v[16:19], v25, s[4:7], 0 offen glc     ; e0785000 80011019
	v_cvt_f32_i32_e32 v25, s0                                   ; 7e320a00
	v_mul_f32_e32 v5, v9, v5                                    ; 100a0b09
	v_mul_f32_e32 v25, v10, v25                                 ; 1032330a
	v_cvt_i32_f32_e32 v5, v5                                    ; 7e0a1105
	v_cvt_i32_f32_e32 v6, v25                                   ; 7e0c1119
	v_mov_b32_e32 v7, 1                                         ; 7e0e0281
	image_load_mip v[16:19], v[5:7], s[8:15] dmask:0xf dim:SQ_RSRC_IMG_2D unorm ; f0041f08 00021005
	v_add_nc_u32_e32 v25, 0x3400, v0                            ; 4a3200ff 00003400
	s_bfe_u32 s95, s89, 0x2001e                                 ; 93dfff59 0002001e
	s_and_b32 s0, s90, s96                                      ; 8700605a
	s_bfe_u32 s90, s90, 0xe000e                                 ; 93daff5a 000e000e
	s_movk_i32 s1, 0x1fff                                       ; b0011fff
	s_and_b32 s92, s92, s1                                      ; 875c015c
	s_add_u32 s95, s95, 1                                       ; 805f815f
	s_lshl2_add_u32 s0, s0, s95                                 ; 97805f00
	s_add_u32 s90, s90, 1                                       ; 805a815a
	s_add_u32 s92, s92, 1                                       ; 805c815c
	s_bfe_u32 s91, s91, 0x4000c                                 ; 93dbff5b 0004000c
	s_lshr_b32 s0, s0, s91                                      ; 90005b00
	s_lshr_b32 s90, s90, s91                                    ; 905a5b5a
	s_lshr_b32 s95, s92, s91                                    ; 905f5b5c
	s_max_u32 s0, s0, 1                                         ; 84808100
	s_max_u32 s2, s90, 1                                        ; 8482815a
	s_max_u32 s3, s95, 1                                        ; 8483815f
	s_cmp_eq_i32 s89, 0                                         ; bf008059
	s_cselect_b32 s0, 0, s0                                     ; 85000080
	s_cselect_b32 s2, 0, s2                                     ; 85020280
	s_cselect_b32 s3, 0, s3                                     ; 85030380
	v_cvt_f32_i32_e32 v5, s0                                    ; 7e0a0a00
	s_waitcnt vmcnt(4)                                          ; bf8c3f74
	buffer_store_dwordx4 v[28:31], v15, s[4:7], 0 offen glc     ; e0785000 80011c0f
	v_cvt_f32_i32_e32 v15, s2                                   ; 7e1e0a02
	v_cvt_f32_i32_e32 v6, s3                                    ; 7e0c0a03
	v_mul_f32_e32 v5, v8, v5                                    ; 100a0b08
	v_mul_f32_e32 v15, v9, v15                                  ; 101e1f09
	v_mul_f32_e32 v28, v10, v6                                  ; 10380d0a
	v_cvt_i32_f32_e32 v29, v5                                   ; 7e3a1105
	v_cvt_i32_f32_e32 v30, v15                                  ; 7e3c110f
	v_cvt_i32_f32_e32 v31, v28                                  ; 7e3e111c
	image_load v[28:31], v[29:31], s[24:31] dmask:0xf dim:SQ_RSRC_IMG_3D unorm ; f0001f10 00061c1d
	v_add_nc_u32_e32 v15, 0x3800, v0                            ; 4a1e00ff 00003800
	s_bfe_u32 s0, s93, 0xe000e                                  ; 9380ff5d 000e000e
	s_and_b32 s95, s101, s1                                     ; 875f0165
	s_bfe_u32 s2, s101, 0xd0010                                 ; 9382ff65 000d0010
	s_add_u32 s0, s0, 1                                         ; 80008100
	s_add_u32 s3, s95, 1                                        ; 8003815f
	s_sub_i32 s95, s3, s2                                       ; 81df0203
	s_bfe_u32 s2, s94, 0x4000c                                  ; 9382ff5e 0004000c
	s_add_u32 s2, s2, 1                                         ; 80028102
	s_lshr_b32 s0, s0, s2                                       ; 90000200
	s_max_u32 s0, s0, 1                                         ; 84808100
	s_cmp_eq_i32 s88, 0                                         ; bf008058
	s_cselect_b32 s0, 0, s0                                     ; 85000080
	s_cselect_b32 s2, 0, s95                                    ; 85025f80
	s_mul_hi_i32 s2, s2, 0x2aaaaaab                             ; 9b02ff02 2aaaaaab
	s_lshr_b32 s3, s2, 31                                       ; 90039f02
	s_add_u32 s2, s2, s3                                        ; 80020302
	v_cvt_f32_i32_e32 v6, s0                                    ; 7e0c0a00
	v_cvt_f32_i32_e32 v8, s2                                    ; 7e100a02
	s_bfe_u32 s0, s99, 0x4000c                                  ; 9380ff63 0004000c
	s_bfe_u32 s99, s99, 0x40010                                 ; 93e3ff63 00040010
	s_add_u32 s99, s99, 1                                       ; 80638163
	s_sub_i32 s99, s99, s0                                      ; 81e30063
	s_cmp_eq_i32 s97, 0                                         ; bf008061
	s_cselect_b32 s99, 0, s99                                   ; 85636380
	v_cvt_f32_i32_e32 v9, s99                                   ; 7e120a63
	v_add_nc_u32_e32 v5, 0x3c00, v0                             ; 4a0a00ff 00003c00
	s_waitcnt vmcnt(4)                                          ; bf8c3f74
	buffer_store_dwordx4 v[1:4], v24, s[4:7], 0 offen glc       ; e0785000 80010118
	v_mov_b32_e32 v7, v6                                        ; 7e0e0306
	s_mov_b32 s99, src_scc                                      ; bee303fd
	s_bfe_u32 s2, s41, 0x2001e                                  ; 9382ff29 0002001e
	s_and_b32 s3, s42, s96                                      ; 8703602a
	s_and_b32 s42, s44, s1                                      ; 872a012c
	s_bfe_u32 s101, s44, 0xd0010                                ; 93e5ff2c 000d0010
	s_add_u32 s2, s2, 1                                         ; 80028102
	s_lshl2_add_u32 s2, s3, s2                                  ; 97820203
	s_add_u32 s3, s42, 1                                        ; 8003812a
	s_sub_i32 s3, s3, s101                                      ; 81836503
	s_bfe_u32 s101, s43, 0x4000c                                ; 93e5ff2b 0004000c
	s_add_u32 s101, s101, 1                                     ; 80658165
	s_lshr_b32 s2, s2, s101                                     ; 90026502
	s_cmp_eq_i32 s41, 0                                         ; bf008029
	s_cselect_b32 s2, 0, s2                                     ; 85020280
	s_cselect_b32 s3, 0, s3                                     ; 85030380
	v_cvt_f32_i32_e32 v1, s2                                    ; 7e020a02
	v_cvt_f32_i32_e32 v2, s3                                    ; 7e040a03
	s_bfe_u32 s97, s97, 0x2001e                                 ; 93e1ff61 0002001e
	s_and_b32 s98, s98, s96                                     ; 87626062
	s_and_b32 s1, s100, s1                                      ; 87010164
	s_bfe_u32 s2, s100, 0xd0010                                 ; 9382ff64 000d0010
	s_add_u32 s3, s97, 1                                        ; 80038161
	s_lshl2_add_u32 s3, s98, s3                                 ; 97830362
	s_add_u32 s1, s1, 1                                         ; 80018101
	s_sub_i32 s1, s1, s2                                        ; 81810201
	s_add_u32 s0, s0, 2                                         ; 80008200
	s_lshr_b32 s0, s3, s0                                       ; 90000003
	s_max_u32 s0, s0, 1                                         ; 84808100
	s_cmp_lg_i32 s99, 0                                         ; bf018063
	s_cselect_b32 s0, 0, s0                                     ; 85000080
	s_cselect_b32 s1, 0, s1                                     ; 85010180
	v_cvt_f32_i32_e32 v3, s0                                    ; 7e060a00
	v_cvt_f32_i32_e32 v4, s1                                    ; 7e080a01
	v_add_nc_u32_e32 v0, 0x4000, v0                             ; 4a0000ff 00004000
	s_waitcnt vmcnt(3)                                          ; bf8c3f73
	buffer_store_dwordx4 v[20:23], v26, s[4:7], 0 offen glc     ; e0785000 8001141a
	s_waitcnt vmcnt(2)                                          ; bf8c3f72
	buffer_store_dwordx4 v[11:14], v27, s[4:7], 0 offen glc     ; e0785000 80010b1b
	s_waitcnt vmcnt(1)                                          ; bf8c3f71
	buffer_store_dwordx4 v[16:19], v25, s[4:7], 0 offen glc     ; e0785000 80011019
	s_waitcnt vmcnt(0)                                          ; bf8c3f70
	buffer_store_dwordx4 v[28:31], v15, s[4:7], 0 offen glc     ; e0785000 80011c0f
	buffer_store_dwordx4 v[6:9], v5, s[4:7], 0 offen glc        ; e0785000 80010605
	buffer_store_dwordx4 v[1:4], v0, s[4:7], 0 offen glc        ; e0785000 80010100
	s_endpgm                                                    ; bf810000



Compute Shader:
*** SHADER STATS ***
Driver pipeline hash: 12879283115236147920
SGPRs: 128
VGPRs: 32
Spilled SGPRs: 0
Spilled VGPRs: 0
Code size: 1544
LDS size: 0
Scratch size: 0
Subgroups per SIMD: 32
Hash: 4044445945
Instructions: 277
Copies: 55
Branches: 0
Latency: 2125
Inverse Throughput: 153
VMEM Clause: 30
SMEM Clause: 5
Pre-Sched SGPRs: 83
Pre-Sched VGPRs: 18
********************
