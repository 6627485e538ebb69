BB0:
	s_movk_i32 s3, 0x8000                                       ; b0038000
	s_load_dwordx4 s[0:3], s[2:3], null                         ; f4080001 fa000000
	v_fma_mixlo_f16 v2, 0, v2, neg(0)                           ; cc210002 820204ff 3c000000
	v_fma_mixlo_f16 v0, 0, v3, neg(0)                           ; cc210000 820206ff 3c000000
	s_waitcnt lgkmcnt(0)                                        ; bf8cc07f
	s_clause 0x7                                                ; bfa10007
	s_buffer_load_dwordx4 s[4:7], s[0:3], null                  ; f4280100 fa000000
	s_buffer_load_dwordx4 s[8:11], s[0:3], 0x10                 ; f4280200 fa000010
	s_buffer_load_dwordx4 s[12:15], s[0:3], 0x20                ; f4280300 fa000020
	s_buffer_load_dwordx4 s[16:19], s[0:3], 0x30                ; f4280400 fa000030
	s_buffer_load_dwordx4 s[20:23], s[0:3], 0x40                ; f4280500 fa000040
	s_buffer_load_dwordx4 s[24:27], s[0:3], 0x50                ; f4280600 fa000050
	s_buffer_load_dwordx4 s[28:31], s[0:3], 0x60                ; f4280700 fa000060
	s_buffer_load_dwordx4 s[32:35], s[0:3], 0x70                ; f4280800 fa000070
	s_waitcnt lgkmcnt(0)                                        ; bf8cc07f
	v_cvt_f16_f32_e32 v1, s4                                    ; 7e021404
	v_sub_f16_e32 v1, v2, v1                                    ; 66020302
	v_cvt_f16_f32_e32 v3, s5                                    ; 7e061405
	v_sub_f16_e32 v3, v0, v3                                    ; 66060700
	v_cvt_f16_f32_e32 v4, s8                                    ; 7e081408
	v_cvt_f16_f32_e32 v5, s9                                    ; 7e0a1409
	v_cvt_f16_f32_e32 v6, s10                                   ; 7e0c140a
	v_mul_f16_e32 v1, v1, v1                                    ; 6a020301
	v_fmac_f16_e32 v1, v3, v3                                   ; 6c020703
	v_cvt_f16_f32_e32 v3, s12                                   ; 7e06140c
	v_cvt_f16_f32_e32 v7, s13                                   ; 7e0e140d
	v_cvt_f16_f32_e32 v8, s14                                   ; 7e10140e
	v_cvt_f16_f32_e32 v9, s15                                   ; 7e12140f
	v_cvt_f16_f32_e32 v10, s16                                  ; 7e141410
	v_cvt_f16_f32_e32 v11, s17                                  ; 7e161411
	v_cvt_f16_f32_e32 v12, s18                                  ; 7e181412
	v_cvt_f16_f32_e32 v13, s6                                   ; 7e1a1406
	v_fma_f16 v1, v1, -v13, 1.0 clamp                           ; d74b8001 43ca1b01
	v_cvt_f16_f32_e32 v13, s20                                  ; 7e1a1414
	v_cvt_f16_f32_e32 v14, s21                                  ; 7e1c1415
	v_cvt_f16_f32_e32 v15, s22                                  ; 7e1e1416
	v_cvt_f16_f32_e32 v16, s23                                  ; 7e201417
	v_cvt_f16_f32_e32 v17, s24                                  ; 7e221418
	v_cvt_f16_f32_e32 v18, s25                                  ; 7e241419
	v_cvt_f16_f32_e32 v19, s26                                  ; 7e26141a
	v_mul_f16_e32 v1, v1, v1                                    ; 6a020301
	v_cvt_f16_f32_e32 v20, s7                                   ; 7e281407
	v_cvt_f16_f32_e32 v21, s28                                  ; 7e2a141c
	v_cvt_f16_f32_e32 v22, s29                                  ; 7e2c141d
	v_cvt_f16_f32_e32 v23, s32                                  ; 7e2e1420
	v_cvt_f16_f32_e32 v24, s30                                  ; 7e30141e
	v_cvt_f16_f32_e32 v25, s31                                  ; 7e32141f
	v_mul_f16_e32 v1, v1, v20                                   ; 6a022901
	v_mul_f16_e32 v4, v1, v4                                    ; 6a080901
	v_mul_f16_e32 v5, v1, v5                                    ; 6a0a0b01
	s_buffer_load_dwordx4 s[4:7], s[0:3], 0x80                  ; f4280100 fa000080
	v_mul_f16_e32 v6, v1, v6                                    ; 6a0c0d01
	v_sub_f16_e32 v3, v2, v3                                    ; 66060702
	v_sub_f16_e32 v7, v0, v7                                    ; 660e0f00
	v_mul_f16_e32 v3, v3, v3                                    ; 6a060703
	v_fmac_f16_e32 v3, v7, v7                                   ; 6c060f07
	v_fma_f16 v3, v3, -v8, 1.0 clamp                            ; d74b8003 43ca1103
	v_mul_f16_e32 v3, v3, v3                                    ; 6a060703
	v_mul_f16_e32 v3, v3, v9                                    ; 6a061303
	v_fmac_f16_e32 v4, v3, v10                                  ; 6c081503
	v_fmac_f16_e32 v5, v3, v11                                  ; 6c0a1703
	v_fmac_f16_e32 v6, v3, v12                                  ; 6c0c1903
	v_add_f16_e32 v1, v1, v3                                    ; 64020701
	s_buffer_load_dwordx4 s[8:11], s[0:3], 0x90                 ; f4280200 fa000090
	v_sub_f16_e32 v3, v2, v13                                   ; 66061b02
	v_sub_f16_e32 v20, v0, v14                                  ; 66281d00
	v_mul_f16_e32 v3, v3, v3                                    ; 6a060703
	v_fmac_f16_e32 v3, v20, v20                                 ; 6c062914
	v_fma_f16 v3, v3, -v15, 1.0 clamp                           ; d74b8003 43ca1f03
	v_mul_f16_e32 v3, v3, v3                                    ; 6a060703
	v_mul_f16_e32 v3, v3, v16                                   ; 6a062103
	v_fmac_f16_e32 v4, v3, v17                                  ; 6c082303
	s_buffer_load_dwordx4 s[12:15], s[0:3], 0xa0                ; f4280300 fa0000a0
	v_fmac_f16_e32 v5, v3, v18                                  ; 6c0a2503
	v_fmac_f16_e32 v6, v3, v19                                  ; 6c0c2703
	v_add_f16_e32 v1, v1, v3                                    ; 64020701
	v_sub_f16_e32 v3, v2, v21                                   ; 66062b02
	v_sub_f16_e32 v26, v0, v22                                  ; 66342d00
	v_mul_f16_e32 v3, v3, v3                                    ; 6a060703
	v_fmac_f16_e32 v3, v26, v26                                 ; 6c06351a
	v_fma_f16 v3, v3, -v24, 1.0 clamp                           ; d74b8003 43ca3103
	v_mul_f16_e32 v3, v3, v3                                    ; 6a060703
	v_mul_f16_e32 v3, v3, v25                                   ; 6a063303
	v_fmac_f16_e32 v4, v3, v23                                  ; 6c082f03
	v_cvt_f16_f32_e32 v7, s33                                   ; 7e0e1421
	s_buffer_load_dwordx4 s[16:19], s[0:3], 0xb0                ; f4280400 fa0000b0
	v_fmac_f16_e32 v5, v3, v7                                   ; 6c0a0f03
	v_cvt_f16_f32_e32 v7, s34                                   ; 7e0e1422
	v_fmac_f16_e32 v6, v3, v7                                   ; 6c0c0f03
	v_add_f16_e32 v1, v1, v3                                    ; 64020701
	s_waitcnt lgkmcnt(0)                                        ; bf8cc07f
	v_cvt_f16_f32_e32 v3, s4                                    ; 7e061404
	v_sub_f16_e32 v3, v2, v3                                    ; 66060702
	v_cvt_f16_f32_e32 v7, s5                                    ; 7e0e1405
	s_buffer_load_dwordx4 s[20:23], s[0:3], 0xc0                ; f4280500 fa0000c0
	v_sub_f16_e32 v7, v0, v7                                    ; 660e0f00
	v_mul_f16_e32 v3, v3, v3                                    ; 6a060703
	v_fmac_f16_e32 v3, v7, v7                                   ; 6c060f07
	v_cvt_f16_f32_e32 v7, s6                                    ; 7e0e1406
	v_fma_f16 v3, v3, -v7, 1.0 clamp                            ; d74b8003 43ca0f03
	v_mul_f16_e32 v3, v3, v3                                    ; 6a060703
	v_cvt_f16_f32_e32 v7, s7                                    ; 7e0e1407
	v_mul_f16_e32 v3, v3, v7                                    ; 6a060f03
	v_cvt_f16_f32_e32 v7, s8                                    ; 7e0e1408
	v_fmac_f16_e32 v4, v3, v7                                   ; 6c080f03
	v_cvt_f16_f32_e32 v7, s9                                    ; 7e0e1409
	s_buffer_load_dwordx4 s[4:7], s[0:3], 0xd0                  ; f4280100 fa0000d0
	v_fmac_f16_e32 v5, v3, v7                                   ; 6c0a0f03
	v_cvt_f16_f32_e32 v7, s10                                   ; 7e0e140a
	v_fmac_f16_e32 v6, v3, v7                                   ; 6c0c0f03
	v_add_f16_e32 v1, v1, v3                                    ; 64020701
	v_cvt_f16_f32_e32 v3, s12                                   ; 7e06140c
	v_sub_f16_e32 v3, v2, v3                                    ; 66060702
	v_cvt_f16_f32_e32 v7, s13                                   ; 7e0e140d
	s_buffer_load_dwordx4 s[8:11], s[0:3], 0xe0                 ; f4280200 fa0000e0
	v_sub_f16_e32 v7, v0, v7                                    ; 660e0f00
	v_mul_f16_e32 v3, v3, v3                                    ; 6a060703
	v_fmac_f16_e32 v3, v7, v7                                   ; 6c060f07
	v_cvt_f16_f32_e32 v7, s14                                   ; 7e0e140e
	v_fma_f16 v3, v3, -v7, 1.0 clamp                            ; d74b8003 43ca0f03
	v_mul_f16_e32 v3, v3, v3                                    ; 6a060703
	v_cvt_f16_f32_e32 v7, s15                                   ; 7e0e140f
	v_mul_f16_e32 v3, v3, v7                                    ; 6a060f03
	v_cvt_f16_f32_e32 v7, s16                                   ; 7e0e1410
	v_fmac_f16_e32 v4, v3, v7                                   ; 6c080f03
	v_cvt_f16_f32_e32 v7, s17                                   ; 7e0e1411
	s_buffer_load_dwordx4 s[12:15], s[0:3], 0xf0                ; f4280300 fa0000f0
	v_fmac_f16_e32 v5, v3, v7                                   ; 6c0a0f03
	v_cvt_f16_f32_e32 v7, s18                                   ; 7e0e1412
	v_fmac_f16_e32 v6, v3, v7                                   ; 6c0c0f03
	v_add_f16_e32 v1, v1, v3                                    ; 64020701
	s_waitcnt lgkmcnt(0)                                        ; bf8cc07f
	v_cvt_f16_f32_e32 v3, s20                                   ; 7e061414
	v_sub_f16_e32 v3, v2, v3                                    ; 66060702
	v_cvt_f16_f32_e32 v7, s21                                   ; 7e0e1415
	s_buffer_load_dwordx4 s[16:19], s[0:3], 0x100               ; f4280400 fa000100
	v_sub_f16_e32 v7, v0, v7                                    ; 660e0f00
	v_mul_f16_e32 v3, v3, v3                                    ; 6a060703
	v_fmac_f16_e32 v3, v7, v7                                   ; 6c060f07
	v_cvt_f16_f32_e32 v7, s22                                   ; 7e0e1416
	v_fma_f16 v3, v3, -v7, 1.0 clamp                            ; d74b8003 43ca0f03
	v_mul_f16_e32 v3, v3, v3                                    ; 6a060703
	v_cvt_f16_f32_e32 v7, s23                                   ; 7e0e1417
	v_mul_f16_e32 v3, v3, v7                                    ; 6a060f03
	v_cvt_f16_f32_e32 v7, s4                                    ; 7e0e1404
	v_fmac_f16_e32 v4, v3, v7                                   ; 6c080f03
	v_cvt_f16_f32_e32 v7, s5                                    ; 7e0e1405
	s_buffer_load_dwordx4 s[20:23], s[0:3], 0x110               ; f4280500 fa000110
	v_fmac_f16_e32 v5, v3, v7                                   ; 6c0a0f03
	v_cvt_f16_f32_e32 v7, s6                                    ; 7e0e1406
	v_fmac_f16_e32 v6, v3, v7                                   ; 6c0c0f03
	v_add_f16_e32 v1, v1, v3                                    ; 64020701
	v_cvt_f16_f32_e32 v3, s8                                    ; 7e061408
	v_sub_f16_e32 v3, v2, v3                                    ; 66060702
	v_cvt_f16_f32_e32 v7, s9                                    ; 7e0e1409
	s_buffer_load_dwordx4 s[4:7], s[0:3], 0x120                 ; f4280100 fa000120
	v_sub_f16_e32 v7, v0, v7                                    ; 660e0f00
	v_mul_f16_e32 v3, v3, v3                                    ; 6a060703
	v_fmac_f16_e32 v3, v7, v7                                   ; 6c060f07
	v_cvt_f16_f32_e32 v7, s10                                   ; 7e0e140a
	v_fma_f16 v3, v3, -v7, 1.0 clamp                            ; d74b8003 43ca0f03
	v_mul_f16_e32 v3, v3, v3                                    ; 6a060703
	v_cvt_f16_f32_e32 v7, s11                                   ; 7e0e140b
	v_mul_f16_e32 v3, v3, v7                                    ; 6a060f03
	v_cvt_f16_f32_e32 v7, s12                                   ; 7e0e140c
	v_fmac_f16_e32 v4, v3, v7                                   ; 6c080f03
	v_cvt_f16_f32_e32 v7, s13                                   ; 7e0e140d
	s_buffer_load_dwordx4 s[8:11], s[0:3], 0x130                ; f4280200 fa000130
	v_fmac_f16_e32 v5, v3, v7                                   ; 6c0a0f03
	v_cvt_f16_f32_e32 v7, s14                                   ; 7e0e140e
	v_fmac_f16_e32 v6, v3, v7                                   ; 6c0c0f03
	v_add_f16_e32 v1, v1, v3                                    ; 64020701
	s_waitcnt lgkmcnt(0)                                        ; bf8cc07f
	v_cvt_f16_f32_e32 v3, s16                                   ; 7e061410
	v_sub_f16_e32 v3, v2, v3                                    ; 66060702
	v_cvt_f16_f32_e32 v7, s17                                   ; 7e0e1411
	s_buffer_load_dwordx4 s[12:15], s[0:3], 0x140               ; f4280300 fa000140
	v_sub_f16_e32 v7, v0, v7                                    ; 660e0f00
	v_mul_f16_e32 v3, v3, v3                                    ; 6a060703
	v_fmac_f16_e32 v3, v7, v7                                   ; 6c060f07
	v_cvt_f16_f32_e32 v7, s18                                   ; 7e0e1412
	v_fma_f16 v3, v3, -v7, 1.0 clamp                            ; d74b8003 43ca0f03
	v_mul_f16_e32 v3, v3, v3                                    ; 6a060703
	v_cvt_f16_f32_e32 v7, s19                                   ; 7e0e1413
	v_mul_f16_e32 v3, v3, v7                                    ; 6a060f03
	v_cvt_f16_f32_e32 v7, s20                                   ; 7e0e1414
	v_fmac_f16_e32 v4, v3, v7                                   ; 6c080f03
	v_cvt_f16_f32_e32 v7, s21                                   ; 7e0e1415
	s_buffer_load_dwordx4 s[16:19], s[0:3], 0x150               ; f4280400 fa000150
	v_fmac_f16_e32 v5, v3, v7                                   ; 6c0a0f03
	v_cvt_f16_f32_e32 v7, s22                                   ; 7e0e1416
	v_fmac_f16_e32 v6, v3, v7                                   ; 6c0c0f03
	v_add_f16_e32 v1, v1, v3                                    ; 64020701
	v_cvt_f16_f32_e32 v3, s4                                    ; 7e061404
	v_sub_f16_e32 v3, v2, v3                                    ; 66060702
	v_cvt_f16_f32_e32 v7, s5                                    ; 7e0e1405
	s_buffer_load_dwordx4 s[20:23], s[0:3], 0x160               ; f4280500 fa000160
	v_sub_f16_e32 v7, v0, v7                                    ; 660e0f00
	v_mul_f16_e32 v3, v3, v3                                    ; 6a060703
	v_fmac_f16_e32 v3, v7, v7                                   ; 6c060f07
	v_cvt_f16_f32_e32 v7, s6                                    ; 7e0e1406
	v_fma_f16 v3, v3, -v7, 1.0 clamp                            ; d74b8003 43ca0f03
	v_mul_f16_e32 v3, v3, v3                                    ; 6a060703
	v_cvt_f16_f32_e32 v7, s7                                    ; 7e0e1407
	v_mul_f16_e32 v3, v3, v7                                    ; 6a060f03
	v_cvt_f16_f32_e32 v7, s8                                    ; 7e0e1408
	v_fmac_f16_e32 v4, v3, v7                                   ; 6c080f03
	v_cvt_f16_f32_e32 v7, s9                                    ; 7e0e1409
	s_buffer_load_dwordx4 s[4:7], s[0:3], 0x170                 ; f4280100 fa000170
	v_fmac_f16_e32 v5, v3, v7                                   ; 6c0a0f03
	v_cvt_f16_f32_e32 v7, s10                                   ; 7e0e140a
	v_fmac_f16_e32 v6, v3, v7                                   ; 6c0c0f03
	v_add_f16_e32 v1, v1, v3                                    ; 64020701
	s_waitcnt lgkmcnt(0)                                        ; bf8cc07f
	v_cvt_f16_f32_e32 v3, s12                                   ; 7e06140c
	v_sub_f16_e32 v3, v2, v3                                    ; 66060702
	v_cvt_f16_f32_e32 v7, s13                                   ; 7e0e140d
	s_buffer_load_dwordx4 s[8:11], s[0:3], 0x180                ; f4280200 fa000180
	v_sub_f16_e32 v7, v0, v7                                    ; 660e0f00
	v_mul_f16_e32 v3, v3, v3                                    ; 6a060703
	v_fmac_f16_e32 v3, v7, v7                                   ; 6c060f07
	v_cvt_f16_f32_e32 v7, s14                                   ; 7e0e140e
	v_fma_f16 v3, v3, -v7, 1.0 clamp                            ; d74b8003 43ca0f03
	v_mul_f16_e32 v3, v3, v3                                    ; 6a060703
	v_cvt_f16_f32_e32 v7, s15                                   ; 7e0e140f
	v_mul_f16_e32 v3, v3, v7                                    ; 6a060f03
	v_cvt_f16_f32_e32 v7, s16                                   ; 7e0e1410
	v_fmac_f16_e32 v4, v3, v7                                   ; 6c080f03
	v_cvt_f16_f32_e32 v7, s17                                   ; 7e0e1411
	s_buffer_load_dwordx4 s[12:15], s[0:3], 0x190               ; f4280300 fa000190
	v_fmac_f16_e32 v5, v3, v7                                   ; 6c0a0f03
	v_cvt_f16_f32_e32 v7, s18                                   ; 7e0e1412
	v_fmac_f16_e32 v6, v3, v7                                   ; 6c0c0f03
	v_add_f16_e32 v1, v1, v3                                    ; 64020701
	v_cvt_f16_f32_e32 v3, s20                                   ; 7e061414
	v_sub_f16_e32 v3, v2, v3                                    ; 66060702
	v_cvt_f16_f32_e32 v7, s21                                   ; 7e0e1415
	s_buffer_load_dwordx4 s[16:19], s[0:3], 0x1a0               ; f4280400 fa0001a0
	v_sub_f16_e32 v7, v0, v7                                    ; 660e0f00
	v_mul_f16_e32 v3, v3, v3                                    ; 6a060703
	v_fmac_f16_e32 v3, v7, v7                                   ; 6c060f07
	v_cvt_f16_f32_e32 v7, s22                                   ; 7e0e1416
	v_fma_f16 v3, v3, -v7, 1.0 clamp                            ; d74b8003 43ca0f03
	v_mul_f16_e32 v3, v3, v3                                    ; 6a060703
	v_cvt_f16_f32_e32 v7, s23                                   ; 7e0e1417
	v_mul_f16_e32 v3, v3, v7                                    ; 6a060f03
	v_cvt_f16_f32_e32 v7, s4                                    ; 7e0e1404
	v_fmac_f16_e32 v4, v3, v7                                   ; 6c080f03
	v_cvt_f16_f32_e32 v7, s5                                    ; 7e0e1405
	s_buffer_load_dwordx4 s[20:23], s[0:3], 0x1b0               ; f4280500 fa0001b0
	v_fmac_f16_e32 v5, v3, v7                                   ; 6c0a0f03
	v_cvt_f16_f32_e32 v7, s6                                    ; 7e0e1406
	v_fmac_f16_e32 v6, v3, v7                                   ; 6c0c0f03
	v_add_f16_e32 v1, v1, v3                                    ; 64020701
	s_waitcnt lgkmcnt(0)                                        ; bf8cc07f
	v_cvt_f16_f32_e32 v3, s8                                    ; 7e061408
	v_sub_f16_e32 v3, v2, v3                                    ; 66060702
	v_cvt_f16_f32_e32 v7, s9                                    ; 7e0e1409
	s_buffer_load_dwordx4 s[4:7], s[0:3], 0x1c0                 ; f4280100 fa0001c0
	v_sub_f16_e32 v7, v0, v7                                    ; 660e0f00
	v_mul_f16_e32 v3, v3, v3                                    ; 6a060703
	v_fmac_f16_e32 v3, v7, v7                                   ; 6c060f07
	v_cvt_f16_f32_e32 v7, s10                                   ; 7e0e140a
	v_fma_f16 v3, v3, -v7, 1.0 clamp                            ; d74b8003 43ca0f03
	v_mul_f16_e32 v3, v3, v3                                    ; 6a060703
	v_cvt_f16_f32_e32 v7, s11                                   ; 7e0e140b
	v_mul_f16_e32 v3, v3, v7                                    ; 6a060f03
	v_cvt_f16_f32_e32 v7, s12                                   ; 7e0e140c
	v_fmac_f16_e32 v4, v3, v7                                   ; 6c080f03
	v_cvt_f16_f32_e32 v7, s13                                   ; 7e0e140d
	s_buffer_load_dwordx4 s[8:11], s[0:3], 0x1d0                ; f4280200 fa0001d0
	v_fmac_f16_e32 v5, v3, v7                                   ; 6c0a0f03
	v_cvt_f16_f32_e32 v7, s14                                   ; 7e0e140e
	v_fmac_f16_e32 v6, v3, v7                                   ; 6c0c0f03
	v_add_f16_e32 v1, v1, v3                                    ; 64020701
	v_cvt_f16_f32_e32 v3, s16                                   ; 7e061410
	v_sub_f16_e32 v3, v2, v3                                    ; 66060702
	v_cvt_f16_f32_e32 v7, s17                                   ; 7e0e1411
	s_buffer_load_dwordx4 s[12:15], s[0:3], 0x1e0               ; f4280300 fa0001e0
	v_sub_f16_e32 v7, v0, v7                                    ; 660e0f00
	v_mul_f16_e32 v3, v3, v3                                    ; 6a060703
	v_fmac_f16_e32 v3, v7, v7                                   ; 6c060f07
	v_cvt_f16_f32_e32 v7, s18                                   ; 7e0e1412
	v_fma_f16 v3, v3, -v7, 1.0 clamp                            ; d74b8003 43ca0f03
	v_mul_f16_e32 v3, v3, v3                                    ; 6a060703
	v_cvt_f16_f32_e32 v7, s19                                   ; 7e0e1413
	v_mul_f16_e32 v3, v3, v7                                    ; 6a060f03
	v_cvt_f16_f32_e32 v7, s20                                   ; 7e0e1414
	v_fmac_f16_e32 v4, v3, v7                                   ; 6c080f03
	v_cvt_f16_f32_e32 v7, s21                                   ; 7e0e1415
	s_buffer_load_dwordx4 s[16:19], s[0:3], 0x1f0               ; f4280400 fa0001f0
	v_fmac_f16_e32 v5, v3, v7                                   ; 6c0a0f03
	v_cvt_f16_f32_e32 v7, s22                                   ; 7e0e1416
	v_fmac_f16_e32 v6, v3, v7                                   ; 6c0c0f03
	v_add_f16_e32 v1, v1, v3                                    ; 64020701
	s_waitcnt lgkmcnt(0)                                        ; bf8cc07f
	v_cvt_f16_f32_e32 v3, s4                                    ; 7e061404
	v_sub_f16_e32 v3, v2, v3                                    ; 66060702
	v_cvt_f16_f32_e32 v7, s5                                    ; 7e0e1405
	s_buffer_load_dwordx4 s[20:23], s[0:3], 0x200               ; f4280500 fa000200
	v_sub_f16_e32 v7, v0, v7                                    ; 660e0f00
	v_mul_f16_e32 v3, v3, v3                                    ; 6a060703
	v_fmac_f16_e32 v3, v7, v7                                   ; 6c060f07
	v_cvt_f16_f32_e32 v7, s6                                    ; 7e0e1406
	v_fma_f16 v3, v3, -v7, 1.0 clamp                            ; d74b8003 43ca0f03
	v_mul_f16_e32 v3, v3, v3                                    ; 6a060703
	v_cvt_f16_f32_e32 v7, s7                                    ; 7e0e1407
	v_mul_f16_e32 v3, v3, v7                                    ; 6a060f03
	v_cvt_f16_f32_e32 v7, s8                                    ; 7e0e1408
	v_fmac_f16_e32 v4, v3, v7                                   ; 6c080f03
	v_cvt_f16_f32_e32 v7, s9                                    ; 7e0e1409
	s_buffer_load_dwordx4 s[4:7], s[0:3], 0x210                 ; f4280100 fa000210
	v_fmac_f16_e32 v5, v3, v7                                   ; 6c0a0f03
	v_cvt_f16_f32_e32 v7, s10                                   ; 7e0e140a
	v_fmac_f16_e32 v6, v3, v7                                   ; 6c0c0f03
	v_add_f16_e32 v1, v1, v3                                    ; 64020701
	v_cvt_f16_f32_e32 v3, s12                                   ; 7e06140c
	v_sub_f16_e32 v3, v2, v3                                    ; 66060702
	v_cvt_f16_f32_e32 v7, s13                                   ; 7e0e140d
	s_buffer_load_dwordx4 s[8:11], s[0:3], 0x220                ; f4280200 fa000220
	v_sub_f16_e32 v7, v0, v7                                    ; 660e0f00
	v_mul_f16_e32 v3, v3, v3                                    ; 6a060703
	v_fmac_f16_e32 v3, v7, v7                                   ; 6c060f07
	v_cvt_f16_f32_e32 v7, s14                                   ; 7e0e140e
	v_fma_f16 v3, v3, -v7, 1.0 clamp                            ; d74b8003 43ca0f03
	v_mul_f16_e32 v3, v3, v3                                    ; 6a060703
	v_cvt_f16_f32_e32 v7, s15                                   ; 7e0e140f
	v_mul_f16_e32 v3, v3, v7                                    ; 6a060f03
	v_cvt_f16_f32_e32 v7, s16                                   ; 7e0e1410
	v_fmac_f16_e32 v4, v3, v7                                   ; 6c080f03
	v_cvt_f16_f32_e32 v7, s17                                   ; 7e0e1411
	s_buffer_load_dwordx4 s[12:15], s[0:3], 0x230               ; f4280300 fa000230
	v_fmac_f16_e32 v5, v3, v7                                   ; 6c0a0f03
	v_cvt_f16_f32_e32 v7, s18                                   ; 7e0e1412
	v_fmac_f16_e32 v6, v3, v7                                   ; 6c0c0f03
	v_add_f16_e32 v1, v1, v3                                    ; 64020701
	s_waitcnt lgkmcnt(0)                                        ; bf8cc07f
	v_cvt_f16_f32_e32 v3, s20                                   ; 7e061414
	v_sub_f16_e32 v3, v2, v3                                    ; 66060702
	v_cvt_f16_f32_e32 v7, s21                                   ; 7e0e1415
	s_buffer_load_dwordx4 s[16:19], s[0:3], 0x240               ; f4280400 fa000240
	v_sub_f16_e32 v7, v0, v7                                    ; 660e0f00
	v_mul_f16_e32 v3, v3, v3                                    ; 6a060703
	v_fmac_f16_e32 v3, v7, v7                                   ; 6c060f07
	v_cvt_f16_f32_e32 v7, s22                                   ; 7e0e1416
	v_fma_f16 v3, v3, -v7, 1.0 clamp                            ; d74b8003 43ca0f03
	v_mul_f16_e32 v3, v3, v3                                    ; 6a060703
	v_cvt_f16_f32_e32 v7, s23                                   ; 7e0e1417
	v_mul_f16_e32 v3, v3, v7                                    ; 6a060f03
	v_cvt_f16_f32_e32 v7, s4                                    ; 7e0e1404
	v_fmac_f16_e32 v4, v3, v7                                   ; 6c080f03
	v_cvt_f16_f32_e32 v7, s5                                    ; 7e0e1405
	s_buffer_load_dwordx4 s[20:23], s[0:3], 0x250               ; f4280500 fa000250
	v_fmac_f16_e32 v5, v3, v7                                   ; 6c0a0f03
	v_cvt_f16_f32_e32 v7, s6                                    ; 7e0e1406
	v_fmac_f16_e32 v6, v3, v7                                   ; 6c0c0f03
	v_add_f16_e32 v1, v1, v3                                    ; 64020701
	v_cvt_f16_f32_e32 v3, s8                                    ; 7e061408
	v_sub_f16_e32 v3, v2, v3                                    ; 66060702
	v_cvt_f16_f32_e32 v7, s9                                    ; 7e0e1409
	s_buffer_load_dwordx4 s[4:7], s[0:3], 0x260                 ; f4280100 fa000260
	v_sub_f16_e32 v7, v0, v7                                    ; 660e0f00
	v_mul_f16_e32 v3, v3, v3                                    ; 6a060703
	v_fmac_f16_e32 v3, v7, v7                                   ; 6c060f07
	v_cvt_f16_f32_e32 v7, s10                                   ; 7e0e140a
	v_fma_f16 v3, v3, -v7, 1.0 clamp                            ; d74b8003 43ca0f03
	v_mul_f16_e32 v3, v3, v3                                    ; 6a060703
	v_cvt_f16_f32_e32 v7, s11                                   ; 7e0e140b
	v_mul_f16_e32 v3, v3, v7                                    ; 6a060f03
	v_cvt_f16_f32_e32 v7, s12                                   ; 7e0e140c
	v_fmac_f16_e32 v4, v3, v7                                   ; 6c080f03
	v_cvt_f16_f32_e32 v7, s13                                   ; 7e0e140d
	s_buffer_load_dwordx4 s[8:11], s[0:3], 0x270                ; f4280200 fa000270
	v_fmac_f16_e32 v5, v3, v7                                   ; 6c0a0f03
	v_cvt_f16_f32_e32 v7, s14                                   ; 7e0e140e
	v_fmac_f16_e32 v6, v3, v7                                   ; 6c0c0f03
	v_add_f16_e32 v1, v1, v3                                    ; 64020701
	s_waitcnt lgkmcnt(0)                                        ; bf8cc07f
	v_cvt_f16_f32_e32 v3, s16                                   ; 7e061410
	v_sub_f16_e32 v3, v2, v3                                    ; 66060702
	v_cvt_f16_f32_e32 v7, s17                                   ; 7e0e1411
	s_buffer_load_dwordx4 s[12:15], s[0:3], 0x280               ; f4280300 fa000280
	v_sub_f16_e32 v7, v0, v7                                    ; 660e0f00
	v_mul_f16_e32 v3, v3, v3                                    ; 6a060703
	v_fmac_f16_e32 v3, v7, v7                                   ; 6c060f07
	v_cvt_f16_f32_e32 v7, s18                                   ; 7e0e1412
	v_fma_f16 v3, v3, -v7, 1.0 clamp                            ; d74b8003 43ca0f03
	v_mul_f16_e32 v3, v3, v3                                    ; 6a060703
	v_cvt_f16_f32_e32 v7, s19                                   ; 7e0e1413
	v_mul_f16_e32 v3, v3, v7                                    ; 6a060f03
	v_cvt_f16_f32_e32 v7, s20                                   ; 7e0e1414
	v_fmac_f16_e32 v4, v3, v7                                   ; 6c080f03
	v_cvt_f16_f32_e32 v7, s21                                   ; 7e0e1415
	s_buffer_load_dwordx4 s[16:19], s[0:3], 0x290               ; f4280400 fa000290
	v_fmac_f16_e32 v5, v3, v7                                   ; 6c0a0f03
	v_cvt_f16_f32_e32 v7, s22                                   ; 7e0e1416
	v_fmac_f16_e32 v6, v3, v7                                   ; 6c0c0f03
	v_add_f16_e32 v1, v1, v3                                    ; 64020701
	v_cvt_f16_f32_e32 v3, s4                                    ; 7e061404
	v_sub_f16_e32 v3, v2, v3                                    ; 66060702
	v_cvt_f16_f32_e32 v7, s5                                    ; 7e0e1405
	s_buffer_load_dwordx4 s[20:23], s[0:3], 0x2a0               ; f4280500 fa0002a0
	v_sub_f16_e32 v7, v0, v7                                    ; 660e0f00
	v_mul_f16_e32 v3, v3, v3                                    ; 6a060703
	v_fmac_f16_e32 v3, v7, v7                                   ; 6c060f07
	v_cvt_f16_f32_e32 v7, s6                                    ; 7e0e1406
	v_fma_f16 v3, v3, -v7, 1.0 clamp                            ; d74b8003 43ca0f03
	v_mul_f16_e32 v3, v3, v3                                    ; 6a060703
	v_cvt_f16_f32_e32 v7, s7                                    ; 7e0e1407
	v_mul_f16_e32 v3, v3, v7                                    ; 6a060f03
	v_cvt_f16_f32_e32 v7, s8                                    ; 7e0e1408
	v_fmac_f16_e32 v4, v3, v7                                   ; 6c080f03
	v_cvt_f16_f32_e32 v7, s9                                    ; 7e0e1409
	s_buffer_load_dwordx4 s[4:7], s[0:3], 0x2b0                 ; f4280100 fa0002b0
	v_fmac_f16_e32 v5, v3, v7                                   ; 6c0a0f03
	v_cvt_f16_f32_e32 v7, s10                                   ; 7e0e140a
	v_fmac_f16_e32 v6, v3, v7                                   ; 6c0c0f03
	v_add_f16_e32 v1, v1, v3                                    ; 64020701
	s_waitcnt lgkmcnt(0)                                        ; bf8cc07f
	v_cvt_f16_f32_e32 v3, s12                                   ; 7e06140c
	v_sub_f16_e32 v3, v2, v3                                    ; 66060702
	v_cvt_f16_f32_e32 v7, s13                                   ; 7e0e140d
	s_buffer_load_dwordx4 s[8:11], s[0:3], 0x2c0                ; f4280200 fa0002c0
	v_sub_f16_e32 v7, v0, v7                                    ; 660e0f00
	v_mul_f16_e32 v3, v3, v3                                    ; 6a060703
	v_fmac_f16_e32 v3, v7, v7                                   ; 6c060f07
	v_cvt_f16_f32_e32 v7, s14                                   ; 7e0e140e
	v_fma_f16 v3, v3, -v7, 1.0 clamp                            ; d74b8003 43ca0f03
	v_mul_f16_e32 v3, v3, v3                                    ; 6a060703
	v_cvt_f16_f32_e32 v7, s15                                   ; 7e0e140f
	v_mul_f16_e32 v3, v3, v7                                    ; 6a060f03
	v_cvt_f16_f32_e32 v7, s16                                   ; 7e0e1410
	v_fmac_f16_e32 v4, v3, v7                                   ; 6c080f03
	v_cvt_f16_f32_e32 v7, s17                                   ; 7e0e1411
	s_buffer_load_dwordx4 s[12:15], s[0:3], 0x2d0               ; f4280300 fa0002d0
	v_fmac_f16_e32 v5, v3, v7                                   ; 6c0a0f03
	v_cvt_f16_f32_e32 v7, s18                                   ; 7e0e1412
	v_fmac_f16_e32 v6, v3, v7                                   ; 6c0c0f03
	v_add_f16_e32 v1, v1, v3                                    ; 64020701
	v_cvt_f16_f32_e32 v3, s20                                   ; 7e061414
	v_sub_f16_e32 v3, v2, v3                                    ; 66060702
	v_cvt_f16_f32_e32 v7, s21                                   ; 7e0e1415
	s_buffer_load_dwordx4 s[16:19], s[0:3], 0x2e0               ; f4280400 fa0002e0
	v_sub_f16_e32 v7, v0, v7                                    ; 660e0f00
	v_mul_f16_e32 v3, v3, v3                                    ; 6a060703
	v_fmac_f16_e32 v3, v7, v7                                   ; 6c060f07
	v_cvt_f16_f32_e32 v7, s22                                   ; 7e0e1416
	v_fma_f16 v3, v3, -v7, 1.0 clamp                            ; d74b8003 43ca0f03
	v_mul_f16_e32 v3, v3, v3                                    ; 6a060703
	v_cvt_f16_f32_e32 v7, s23                                   ; 7e0e1417
	v_mul_f16_e32 v3, v3, v7                                    ; 6a060f03
	v_cvt_f16_f32_e32 v7, s4                                    ; 7e0e1404
	v_fmac_f16_e32 v4, v3, v7                                   ; 6c080f03
	v_cvt_f16_f32_e32 v7, s5                                    ; 7e0e1405
	s_buffer_load_dwordx4 s[20:23], s[0:3], 0x2f0               ; f4280500 fa0002f0
	v_fmac_f16_e32 v5, v3, v7                                   ; 6c0a0f03
	v_cvt_f16_f32_e32 v7, s6                                    ; 7e0e1406
	v_fmac_f16_e32 v6, v3, v7                                   ; 6c0c0f03
	v_add_f16_e32 v1, v1, v3                                    ; 64020701
	s_waitcnt lgkmcnt(0)                                        ; bf8cc07f
	v_cvt_f16_f32_e32 v3, s8                                    ; 7e061408
	v_sub_f16_e32 v3, v2, v3                                    ; 66060702
	v_cvt_f16_f32_e32 v7, s9                                    ; 7e0e1409
	s_buffer_load_dwordx4 s[4:7], s[0:3], 0x300                 ; f4280100 fa000300
	v_sub_f16_e32 v7, v0, v7                                    ; 660e0f00
	v_mul_f16_e32 v3, v3, v3                                    ; 6a060703
	v_fmac_f16_e32 v3, v7, v7                                   ; 6c060f07
	v_cvt_f16_f32_e32 v7, s10                                   ; 7e0e140a
	v_fma_f16 v3, v3, -v7, 1.0 clamp                            ; d74b8003 43ca0f03
	v_mul_f16_e32 v3, v3, v3                                    ; 6a060703
	v_cvt_f16_f32_e32 v7, s11                                   ; 7e0e140b
	v_mul_f16_e32 v3, v3, v7                                    ; 6a060f03
	v_cvt_f16_f32_e32 v7, s12                                   ; 7e0e140c
	v_fmac_f16_e32 v4, v3, v7                                   ; 6c080f03
	v_cvt_f16_f32_e32 v7, s13                                   ; 7e0e140d
	s_buffer_load_dwordx4 s[8:11], s[0:3], 0x310                ; f4280200 fa000310
	v_fmac_f16_e32 v5, v3, v7                                   ; 6c0a0f03
	v_cvt_f16_f32_e32 v7, s14                                   ; 7e0e140e
	v_fmac_f16_e32 v6, v3, v7                                   ; 6c0c0f03
	v_add_f16_e32 v1, v1, v3                                    ; 64020701
	v_cvt_f16_f32_e32 v3, s16                                   ; 7e061410
	v_sub_f16_e32 v3, v2, v3                                    ; 66060702
	v_cvt_f16_f32_e32 v7, s17                                   ; 7e0e1411
	s_buffer_load_dwordx4 s[12:15], s[0:3], 0x320               ; f4280300 fa000320
	v_sub_f16_e32 v7, v0, v7                                    ; 660e0f00
	v_mul_f16_e32 v3, v3, v3                                    ; 6a060703
	v_fmac_f16_e32 v3, v7, v7                                   ; 6c060f07
	v_cvt_f16_f32_e32 v7, s18                                   ; 7e0e1412
	v_fma_f16 v3, v3, -v7, 1.0 clamp                            ; d74b8003 43ca0f03
	v_mul_f16_e32 v3, v3, v3                                    ; 6a060703
	v_cvt_f16_f32_e32 v7, s19                                   ; 7e0e1413
	v_mul_f16_e32 v3, v3, v7                                    ; 6a060f03
	v_cvt_f16_f32_e32 v7, s20                                   ; 7e0e1414
	v_fmac_f16_e32 v4, v3, v7                                   ; 6c080f03
	v_cvt_f16_f32_e32 v7, s21                                   ; 7e0e1415
	s_buffer_load_dwordx4 s[16:19], s[0:3], 0x330               ; f4280400 fa000330
	v_fmac_f16_e32 v5, v3, v7                                   ; 6c0a0f03
	v_cvt_f16_f32_e32 v7, s22                                   ; 7e0e1416
	v_fmac_f16_e32 v6, v3, v7                                   ; 6c0c0f03
	v_add_f16_e32 v1, v1, v3                                    ; 64020701
	s_waitcnt lgkmcnt(0)                                        ; bf8cc07f
	v_cvt_f16_f32_e32 v3, s4                                    ; 7e061404
	v_sub_f16_e32 v3, v2, v3                                    ; 66060702
	v_cvt_f16_f32_e32 v7, s5                                    ; 7e0e1405
	s_buffer_load_dwordx4 s[20:23], s[0:3], 0x340               ; f4280500 fa000340
	v_sub_f16_e32 v7, v0, v7                                    ; 660e0f00
	v_mul_f16_e32 v3, v3, v3                                    ; 6a060703
	v_fmac_f16_e32 v3, v7, v7                                   ; 6c060f07
	v_cvt_f16_f32_e32 v7, s6                                    ; 7e0e1406
	v_fma_f16 v3, v3, -v7, 1.0 clamp                            ; d74b8003 43ca0f03
	v_mul_f16_e32 v3, v3, v3                                    ; 6a060703
	v_cvt_f16_f32_e32 v7, s7                                    ; 7e0e1407
	v_mul_f16_e32 v3, v3, v7                                    ; 6a060f03
	v_cvt_f16_f32_e32 v7, s8                                    ; 7e0e1408
	v_fmac_f16_e32 v4, v3, v7                                   ; 6c080f03
	v_cvt_f16_f32_e32 v7, s9                                    ; 7e0e1409
	s_buffer_load_dwordx4 s[4:7], s[0:3], 0x350                 ; f4280100 fa000350
	v_fmac_f16_e32 v5, v3, v7                                   ; 6c0a0f03
	v_cvt_f16_f32_e32 v7, s10                                   ; 7e0e140a
	v_fmac_f16_e32 v6, v3, v7                                   ; 6c0c0f03
	v_add_f16_e32 v1, v1, v3                                    ; 64020701
	v_cvt_f16_f32_e32 v3, s12                                   ; 7e06140c
	v_sub_f16_e32 v3, v2, v3                                    ; 66060702
	v_cvt_f16_f32_e32 v7, s13                                   ; 7e0e140d
	s_buffer_load_dwordx4 s[8:11], s[0:3], 0x360                ; f4280200 fa000360
	v_sub_f16_e32 v7, v0, v7                                    ; 660e0f00
	v_mul_f16_e32 v3, v3, v3                                    ; 6a060703
	v_fmac_f16_e32 v3, v7, v7                                   ; 6c060f07
	v_cvt_f16_f32_e32 v7, s14                                   ; 7e0e140e
	v_fma_f16 v3, v3, -v7, 1.0 clamp                            ; d74b8003 43ca0f03
	v_mul_f16_e32 v3, v3, v3                                    ; 6a060703
	v_cvt_f16_f32_e32 v7, s15                                   ; 7e0e140f
	v_mul_f16_e32 v3, v3, v7                                    ; 6a060f03
	v_cvt_f16_f32_e32 v7, s16                                   ; 7e0e1410
	v_fmac_f16_e32 v4, v3, v7                                   ; 6c080f03
	v_cvt_f16_f32_e32 v7, s17                                   ; 7e0e1411
	s_buffer_load_dwordx4 s[12:15], s[0:3], 0x370               ; f4280300 fa000370
	v_fmac_f16_e32 v5, v3, v7                                   ; 6c0a0f03
	v_cvt_f16_f32_e32 v7, s18                                   ; 7e0e1412
	v_fmac_f16_e32 v6, v3, v7                                   ; 6c0c0f03
	v_add_f16_e32 v1, v1, v3                                    ; 64020701
	s_waitcnt lgkmcnt(0)                                        ; bf8cc07f
	v_cvt_f16_f32_e32 v3, s20                                   ; 7e061414
	v_sub_f16_e32 v3, v2, v3                                    ; 66060702
	v_cvt_f16_f32_e32 v7, s21                                   ; 7e0e1415
	s_buffer_load_dwordx4 s[16:19], s[0:3], 0x380               ; f4280400 fa000380
	v_sub_f16_e32 v7, v0, v7                                    ; 660e0f00
	v_mul_f16_e32 v3, v3, v3                                    ; 6a060703
	v_fmac_f16_e32 v3, v7, v7                                   ; 6c060f07
	v_cvt_f16_f32_e32 v7, s22                                   ; 7e0e1416
	v_fma_f16 v3, v3, -v7, 1.0 clamp                            ; d74b8003 43ca0f03
	v_mul_f16_e32 v3, v3, v3                                    ; 6a060703
	v_cvt_f16_f32_e32 v7, s23                                   ; 7e0e1417
	v_mul_f16_e32 v3, v3, v7                                    ; 6a060f03
	v_cvt_f16_f32_e32 v7, s4                                    ; 7e0e1404
	v_fmac_f16_e32 v4, v3, v7                                   ; 6c080f03
	v_cvt_f16_f32_e32 v7, s5                                    ; 7e0e1405
	s_buffer_load_dwordx4 s[20:23], s[0:3], 0x390               ; f4280500 fa000390
	v_fmac_f16_e32 v5, v3, v7                                   ; 6c0a0f03
	v_cvt_f16_f32_e32 v7, s6                                    ; 7e0e1406
	v_fmac_f16_e32 v6, v3, v7                                   ; 6c0c0f03
	v_add_f16_e32 v1, v1, v3                                    ; 64020701
	v_cvt_f16_f32_e32 v3, s8                                    ; 7e061408
	v_sub_f16_e32 v3, v2, v3                                    ; 66060702
	v_cvt_f16_f32_e32 v7, s9                                    ; 7e0e1409
	s_buffer_load_dwordx4 s[4:7], s[0:3], 0x3a0                 ; f4280100 fa0003a0
	v_sub_f16_e32 v7, v0, v7                                    ; 660e0f00
	v_mul_f16_e32 v3, v3, v3                                    ; 6a060703
	v_fmac_f16_e32 v3, v7, v7                                   ; 6c060f07
	v_cvt_f16_f32_e32 v7, s10                                   ; 7e0e140a
	v_fma_f16 v3, v3, -v7, 1.0 clamp                            ; d74b8003 43ca0f03
	v_mul_f16_e32 v3, v3, v3                                    ; 6a060703
	v_cvt_f16_f32_e32 v7, s11                                   ; 7e0e140b
	v_mul_f16_e32 v3, v3, v7                                    ; 6a060f03
	v_cvt_f16_f32_e32 v7, s12                                   ; 7e0e140c
	v_fmac_f16_e32 v4, v3, v7                                   ; 6c080f03
	v_cvt_f16_f32_e32 v7, s13                                   ; 7e0e140d
	s_buffer_load_dwordx4 s[8:11], s[0:3], 0x3b0                ; f4280200 fa0003b0
	v_fmac_f16_e32 v5, v3, v7                                   ; 6c0a0f03
	v_cvt_f16_f32_e32 v7, s14                                   ; 7e0e140e
	v_fmac_f16_e32 v6, v3, v7                                   ; 6c0c0f03
	v_add_f16_e32 v1, v1, v3                                    ; 64020701
	s_waitcnt lgkmcnt(0)                                        ; bf8cc07f
	v_cvt_f16_f32_e32 v3, s16                                   ; 7e061410
	v_sub_f16_e32 v3, v2, v3                                    ; 66060702
	v_cvt_f16_f32_e32 v7, s17                                   ; 7e0e1411
	s_buffer_load_dwordx4 s[12:15], s[0:3], 0x3c0               ; f4280300 fa0003c0
	v_sub_f16_e32 v7, v0, v7                                    ; 660e0f00
	v_mul_f16_e32 v3, v3, v3                                    ; 6a060703
	v_fmac_f16_e32 v3, v7, v7                                   ; 6c060f07
	v_cvt_f16_f32_e32 v7, s18                                   ; 7e0e1412
	v_fma_f16 v3, v3, -v7, 1.0 clamp                            ; d74b8003 43ca0f03
	v_mul_f16_e32 v3, v3, v3                                    ; 6a060703
	v_cvt_f16_f32_e32 v7, s19                                   ; 7e0e1413
	v_mul_f16_e32 v3, v3, v7                                    ; 6a060f03
	v_cvt_f16_f32_e32 v7, s20                                   ; 7e0e1414
	v_fmac_f16_e32 v4, v3, v7                                   ; 6c080f03
	v_cvt_f16_f32_e32 v7, s21                                   ; 7e0e1415
	s_buffer_load_dwordx4 s[16:19], s[0:3], 0x3d0               ; f4280400 fa0003d0
	v_fmac_f16_e32 v5, v3, v7                                   ; 6c0a0f03
	v_cvt_f16_f32_e32 v7, s22                                   ; 7e0e1416
	v_fmac_f16_e32 v6, v3, v7                                   ; 6c0c0f03
	v_add_f16_e32 v1, v1, v3                                    ; 64020701
	v_cvt_f16_f32_e32 v3, s4                                    ; 7e061404
	v_sub_f16_e32 v3, v2, v3                                    ; 66060702
	v_cvt_f16_f32_e32 v7, s5                                    ; 7e0e1405
	s_buffer_load_dwordx4 s[20:23], s[0:3], 0x3e0               ; f4280500 fa0003e0
	v_sub_f16_e32 v7, v0, v7                                    ; 660e0f00
	v_mul_f16_e32 v3, v3, v3                                    ; 6a060703
	v_fmac_f16_e32 v3, v7, v7                                   ; 6c060f07
	v_cvt_f16_f32_e32 v7, s6                                    ; 7e0e1406
	v_fma_f16 v3, v3, -v7, 1.0 clamp                            ; d74b8003 43ca0f03
	v_mul_f16_e32 v3, v3, v3                                    ; 6a060703
	v_cvt_f16_f32_e32 v7, s7                                    ; 7e0e1407
	v_mul_f16_e32 v3, v3, v7                                    ; 6a060f03
	v_cvt_f16_f32_e32 v7, s8                                    ; 7e0e1408
	v_fmac_f16_e32 v4, v3, v7                                   ; 6c080f03
	v_cvt_f16_f32_e32 v7, s9                                    ; 7e0e1409
	s_buffer_load_dwordx4 s[4:7], s[0:3], 0x3f0                 ; f4280100 fa0003f0
	v_fmac_f16_e32 v5, v3, v7                                   ; 6c0a0f03
	v_cvt_f16_f32_e32 v7, s10                                   ; 7e0e140a
	v_fmac_f16_e32 v6, v3, v7                                   ; 6c0c0f03
	v_add_f16_e32 v1, v1, v3                                    ; 64020701
	s_waitcnt lgkmcnt(0)                                        ; bf8cc07f
	v_cvt_f16_f32_e32 v3, s12                                   ; 7e06140c
	v_sub_f16_e32 v3, v2, v3                                    ; 66060702
	v_cvt_f16_f32_e32 v7, s13                                   ; 7e0e140d
	s_buffer_load_dwordx4 s[8:11], s[0:3], 0x400                ; f4280200 fa000400
	v_sub_f16_e32 v7, v0, v7                                    ; 660e0f00
	v_mul_f16_e32 v3, v3, v3                                    ; 6a060703
	v_fmac_f16_e32 v3, v7, v7                                   ; 6c060f07
	v_cvt_f16_f32_e32 v7, s14                                   ; 7e0e140e
	v_fma_f16 v3, v3, -v7, 1.0 clamp                            ; d74b8003 43ca0f03
	v_mul_f16_e32 v3, v3, v3                                    ; 6a060703
	v_cvt_f16_f32_e32 v7, s15                                   ; 7e0e140f
	v_mul_f16_e32 v3, v3, v7                                    ; 6a060f03
	v_cvt_f16_f32_e32 v7, s16                                   ; 7e0e1410
	v_fmac_f16_e32 v4, v3, v7                                   ; 6c080f03
	v_cvt_f16_f32_e32 v7, s17                                   ; 7e0e1411
	s_buffer_load_dwordx4 s[12:15], s[0:3], 0x410               ; f4280300 fa000410
	v_fmac_f16_e32 v5, v3, v7                                   ; 6c0a0f03
	v_cvt_f16_f32_e32 v7, s18                                   ; 7e0e1412
	v_fmac_f16_e32 v6, v3, v7                                   ; 6c0c0f03
	v_add_f16_e32 v1, v1, v3                                    ; 64020701
	v_cvt_f16_f32_e32 v3, s20                                   ; 7e061414
	v_sub_f16_e32 v3, v2, v3                                    ; 66060702
	v_cvt_f16_f32_e32 v7, s21                                   ; 7e0e1415
	s_buffer_load_dwordx4 s[16:19], s[0:3], 0x420               ; f4280400 fa000420
	v_sub_f16_e32 v7, v0, v7                                    ; 660e0f00
	v_mul_f16_e32 v3, v3, v3                                    ; 6a060703
	v_fmac_f16_e32 v3, v7, v7                                   ; 6c060f07
	v_cvt_f16_f32_e32 v7, s22                                   ; 7e0e1416
	v_fma_f16 v3, v3, -v7, 1.0 clamp                            ; d74b8003 43ca0f03
	v_mul_f16_e32 v3, v3, v3                                    ; 6a060703
	v_cvt_f16_f32_e32 v7, s23                                   ; 7e0e1417
	v_mul_f16_e32 v3, v3, v7                                    ; 6a060f03
	v_cvt_f16_f32_e32 v7, s4                                    ; 7e0e1404
	v_fmac_f16_e32 v4, v3, v7                                   ; 6c080f03
	v_cvt_f16_f32_e32 v7, s5                                    ; 7e0e1405
	s_buffer_load_dwordx4 s[20:23], s[0:3], 0x430               ; f4280500 fa000430
	v_fmac_f16_e32 v5, v3, v7                                   ; 6c0a0f03
	v_cvt_f16_f32_e32 v7, s6                                    ; 7e0e1406
	v_fmac_f16_e32 v6, v3, v7                                   ; 6c0c0f03
	v_add_f16_e32 v1, v1, v3                                    ; 64020701
	s_waitcnt lgkmcnt(0)                                        ; bf8cc07f
	v_cvt_f16_f32_e32 v3, s8                                    ; 7e061408
	v_sub_f16_e32 v3, v2, v3                                    ; 66060702
	v_cvt_f16_f32_e32 v7, s9                                    ; 7e0e1409
	s_buffer_load_dwordx4 s[4:7], s[0:3], 0x440                 ; f4280100 fa000440
	v_sub_f16_e32 v7, v0, v7                                    ; 660e0f00
	v_mul_f16_e32 v3, v3, v3                                    ; 6a060703
	v_fmac_f16_e32 v3, v7, v7                                   ; 6c060f07
	v_cvt_f16_f32_e32 v7, s10                                   ; 7e0e140a
	v_fma_f16 v3, v3, -v7, 1.0 clamp                            ; d74b8003 43ca0f03
	v_mul_f16_e32 v3, v3, v3                                    ; 6a060703
	v_cvt_f16_f32_e32 v7, s11                                   ; 7e0e140b
	v_mul_f16_e32 v3, v3, v7                                    ; 6a060f03
	v_cvt_f16_f32_e32 v7, s12                                   ; 7e0e140c
	v_fmac_f16_e32 v4, v3, v7                                   ; 6c080f03
	v_cvt_f16_f32_e32 v7, s13                                   ; 7e0e140d
	s_buffer_load_dwordx4 s[8:11], s[0:3], 0x450                ; f4280200 fa000450
	v_fmac_f16_e32 v5, v3, v7                                   ; 6c0a0f03
	v_cvt_f16_f32_e32 v7, s14                                   ; 7e0e140e
	v_fmac_f16_e32 v6, v3, v7                                   ; 6c0c0f03
	v_add_f16_e32 v1, v1, v3                                    ; 64020701
	v_cvt_f16_f32_e32 v3, s16                                   ; 7e061410
	v_sub_f16_e32 v3, v2, v3                                    ; 66060702
	v_cvt_f16_f32_e32 v7, s17                                   ; 7e0e1411
	s_buffer_load_dwordx4 s[12:15], s[0:3], 0x460               ; f4280300 fa000460
	v_sub_f16_e32 v7, v0, v7                                    ; 660e0f00
	v_mul_f16_e32 v3, v3, v3                                    ; 6a060703
	v_fmac_f16_e32 v3, v7, v7                                   ; 6c060f07
	v_cvt_f16_f32_e32 v7, s18                                   ; 7e0e1412
	v_fma_f16 v3, v3, -v7, 1.0 clamp                            ; d74b8003 43ca0f03
	v_mul_f16_e32 v3, v3, v3                                    ; 6a060703
	v_cvt_f16_f32_e32 v7, s19                                   ; 7e0e1413
	v_mul_f16_e32 v3, v3, v7                                    ; 6a060f03
	v_cvt_f16_f32_e32 v7, s20                                   ; 7e0e1414
	v_fmac_f16_e32 v4, v3, v7                                   ; 6c080f03
	v_cvt_f16_f32_e32 v7, s21                                   ; 7e0e1415
	s_buffer_load_dwordx4 s[16:19], s[0:3], 0x470               ; f4280400 fa000470
	v_fmac_f16_e32 v5, v3, v7                                   ; 6c0a0f03
	v_cvt_f16_f32_e32 v7, s22                                   ; 7e0e1416
	v_fmac_f16_e32 v6, v3, v7                                   ; 6c0c0f03
	v_add_f16_e32 v1, v1, v3                                    ; 64020701
	s_waitcnt lgkmcnt(0)                                        ; bf8cc07f
	v_cvt_f16_f32_e32 v3, s4                                    ; 7e061404
	v_sub_f16_e32 v3, v2, v3                                    ; 66060702
	v_cvt_f16_f32_e32 v7, s5                                    ; 7e0e1405
	s_buffer_load_dwordx4 s[20:23], s[0:3], 0x480               ; f4280500 fa000480
	v_sub_f16_e32 v7, v0, v7                                    ; 660e0f00
	v_mul_f16_e32 v3, v3, v3                                    ; 6a060703
	v_fmac_f16_e32 v3, v7, v7                                   ; 6c060f07
	v_cvt_f16_f32_e32 v7, s6                                    ; 7e0e1406
	v_fma_f16 v3, v3, -v7, 1.0 clamp                            ; d74b8003 43ca0f03
	v_mul_f16_e32 v3, v3, v3                                    ; 6a060703
	v_cvt_f16_f32_e32 v7, s7                                    ; 7e0e1407
	v_mul_f16_e32 v3, v3, v7                                    ; 6a060f03
	v_cvt_f16_f32_e32 v7, s8                                    ; 7e0e1408
	v_fmac_f16_e32 v4, v3, v7                                   ; 6c080f03
	v_cvt_f16_f32_e32 v7, s9                                    ; 7e0e1409
	s_buffer_load_dwordx4 s[4:7], s[0:3], 0x490                 ; f4280100 fa000490
	v_fmac_f16_e32 v5, v3, v7                                   ; 6c0a0f03
	v_cvt_f16_f32_e32 v7, s10                                   ; 7e0e140a
	v_fmac_f16_e32 v6, v3, v7                                   ; 6c0c0f03
	v_add_f16_e32 v1, v1, v3                                    ; 64020701
	v_cvt_f16_f32_e32 v3, s12                                   ; 7e06140c
	v_sub_f16_e32 v3, v2, v3                                    ; 66060702
	v_cvt_f16_f32_e32 v7, s13                                   ; 7e0e140d
	s_buffer_load_dwordx4 s[8:11], s[0:3], 0x4a0                ; f4280200 fa0004a0
	v_sub_f16_e32 v7, v0, v7                                    ; 660e0f00
	v_mul_f16_e32 v3, v3, v3                                    ; 6a060703
	v_fmac_f16_e32 v3, v7, v7                                   ; 6c060f07
	v_cvt_f16_f32_e32 v7, s14                                   ; 7e0e140e
	v_fma_f16 v3, v3, -v7, 1.0 clamp                            ; d74b8003 43ca0f03
	v_mul_f16_e32 v3, v3, v3                                    ; 6a060703
	v_cvt_f16_f32_e32 v7, s15                                   ; 7e0e140f
	v_mul_f16_e32 v3, v3, v7                                    ; 6a060f03
	v_cvt_f16_f32_e32 v7, s16                                   ; 7e0e1410
	v_fmac_f16_e32 v4, v3, v7                                   ; 6c080f03
	v_cvt_f16_f32_e32 v7, s17                                   ; 7e0e1411
	s_buffer_load_dwordx4 s[12:15], s[0:3], 0x4b0               ; f4280300 fa0004b0
	v_fmac_f16_e32 v5, v3, v7                                   ; 6c0a0f03
	v_cvt_f16_f32_e32 v7, s18                                   ; 7e0e1412
	v_fmac_f16_e32 v6, v3, v7                                   ; 6c0c0f03
	v_add_f16_e32 v1, v1, v3                                    ; 64020701
	s_waitcnt lgkmcnt(0)                                        ; bf8cc07f
	v_cvt_f16_f32_e32 v3, s20                                   ; 7e061414
	v_sub_f16_e32 v3, v2, v3                                    ; 66060702
	v_cvt_f16_f32_e32 v7, s21                                   ; 7e0e1415
	s_buffer_load_dwordx4 s[16:19], s[0:3], 0x4c0               ; f4280400 fa0004c0
	v_sub_f16_e32 v7, v0, v7                                    ; 660e0f00
	v_mul_f16_e32 v3, v3, v3                                    ; 6a060703
	v_fmac_f16_e32 v3, v7, v7                                   ; 6c060f07
	v_cvt_f16_f32_e32 v7, s22                                   ; 7e0e1416
	v_fma_f16 v3, v3, -v7, 1.0 clamp                            ; d74b8003 43ca0f03
	v_mul_f16_e32 v3, v3, v3                                    ; 6a060703
	v_cvt_f16_f32_e32 v7, s23                                   ; 7e0e1417
	v_mul_f16_e32 v3, v3, v7                                    ; 6a060f03
	v_cvt_f16_f32_e32 v7, s4                                    ; 7e0e1404
	v_fmac_f16_e32 v4, v3, v7                                   ; 6c080f03
	v_cvt_f16_f32_e32 v7, s5                                    ; 7e0e1405
	s_buffer_load_dwordx4 s[20:23], s[0:3], 0x4d0               ; f4280500 fa0004d0
	v_fmac_f16_e32 v5, v3, v7                                   ; 6c0a0f03
	v_cvt_f16_f32_e32 v7, s6                                    ; 7e0e1406
	v_fmac_f16_e32 v6, v3, v7                                   ; 6c0c0f03
	v_add_f16_e32 v1, v1, v3                                    ; 64020701
	v_cvt_f16_f32_e32 v3, s8                                    ; 7e061408
	v_sub_f16_e32 v3, v2, v3                                    ; 66060702
	v_cvt_f16_f32_e32 v7, s9                                    ; 7e0e1409
	s_buffer_load_dwordx4 s[4:7], s[0:3], 0x4e0                 ; f4280100 fa0004e0
	v_sub_f16_e32 v7, v0, v7                                    ; 660e0f00
	v_mul_f16_e32 v3, v3, v3                                    ; 6a060703
	v_fmac_f16_e32 v3, v7, v7                                   ; 6c060f07
	v_cvt_f16_f32_e32 v7, s10                                   ; 7e0e140a
	v_fma_f16 v3, v3, -v7, 1.0 clamp                            ; d74b8003 43ca0f03
	v_mul_f16_e32 v3, v3, v3                                    ; 6a060703
	v_cvt_f16_f32_e32 v7, s11                                   ; 7e0e140b
	v_mul_f16_e32 v3, v3, v7                                    ; 6a060f03
	v_cvt_f16_f32_e32 v7, s12                                   ; 7e0e140c
	v_fmac_f16_e32 v4, v3, v7                                   ; 6c080f03
	v_cvt_f16_f32_e32 v7, s13                                   ; 7e0e140d
	s_buffer_load_dwordx4 s[8:11], s[0:3], 0x4f0                ; f4280200 fa0004f0
	v_fmac_f16_e32 v5, v3, v7                                   ; 6c0a0f03
	v_cvt_f16_f32_e32 v7, s14                                   ; 7e0e140e
	v_fmac_f16_e32 v6, v3, v7                                   ; 6c0c0f03
	v_add_f16_e32 v1, v1, v3                                    ; 64020701
	s_waitcnt lgkmcnt(0)                                        ; bf8cc07f
	v_cvt_f16_f32_e32 v3, s16                                   ; 7e061410
	v_sub_f16_e32 v3, v2, v3                                    ; 66060702
	v_cvt_f16_f32_e32 v7, s17                                   ; 7e0e1411
	s_buffer_load_dwordx4 s[12:15], s[0:3], 0x500               ; f4280300 fa000500
	v_sub_f16_e32 v7, v0, v7                                    ; 660e0f00
	v_mul_f16_e32 v3, v3, v3                                    ; 6a060703
	v_fmac_f16_e32 v3, v7, v7                                   ; 6c060f07
	v_cvt_f16_f32_e32 v7, s18                                   ; 7e0e1412
	v_fma_f16 v3, v3, -v7, 1.0 clamp                            ; d74b8003 43ca0f03
	v_mul_f16_e32 v3, v3, v3                                    ; 6a060703
	v_cvt_f16_f32_e32 v7, s19                                   ; 7e0e1413
	v_mul_f16_e32 v3, v3, v7                                    ; 6a060f03
	v_cvt_f16_f32_e32 v7, s20                                   ; 7e0e1414
	v_fmac_f16_e32 v4, v3, v7                                   ; 6c080f03
	v_cvt_f16_f32_e32 v7, s21                                   ; 7e0e1415
	s_buffer_load_dwordx4 s[16:19], s[0:3], 0x510               ; f4280400 fa000510
	v_fmac_f16_e32 v5, v3, v7                                   ; 6c0a0f03
	v_cvt_f16_f32_e32 v7, s22                                   ; 7e0e1416
	v_fmac_f16_e32 v6, v3, v7                                   ; 6c0c0f03
	v_add_f16_e32 v1, v1, v3                                    ; 64020701
	v_cvt_f16_f32_e32 v3, s4                                    ; 7e061404
	v_sub_f16_e32 v3, v2, v3                                    ; 66060702
	v_cvt_f16_f32_e32 v7, s5                                    ; 7e0e1405
	s_buffer_load_dwordx4 s[20:23], s[0:3], 0x520               ; f4280500 fa000520
	v_sub_f16_e32 v7, v0, v7                                    ; 660e0f00
	v_mul_f16_e32 v3, v3, v3                                    ; 6a060703
	v_fmac_f16_e32 v3, v7, v7                                   ; 6c060f07
	v_cvt_f16_f32_e32 v7, s6                                    ; 7e0e1406
	v_fma_f16 v3, v3, -v7, 1.0 clamp                            ; d74b8003 43ca0f03
	v_mul_f16_e32 v3, v3, v3                                    ; 6a060703
	v_cvt_f16_f32_e32 v7, s7                                    ; 7e0e1407
	v_mul_f16_e32 v3, v3, v7                                    ; 6a060f03
	v_cvt_f16_f32_e32 v7, s8                                    ; 7e0e1408
	v_fmac_f16_e32 v4, v3, v7                                   ; 6c080f03
	v_cvt_f16_f32_e32 v7, s9                                    ; 7e0e1409
	s_buffer_load_dwordx4 s[4:7], s[0:3], 0x530                 ; f4280100 fa000530
	v_fmac_f16_e32 v5, v3, v7                                   ; 6c0a0f03
	v_cvt_f16_f32_e32 v7, s10                                   ; 7e0e140a
	v_fmac_f16_e32 v6, v3, v7                                   ; 6c0c0f03
	v_add_f16_e32 v1, v1, v3                                    ; 64020701
	s_waitcnt lgkmcnt(0)                                        ; bf8cc07f
	v_cvt_f16_f32_e32 v3, s12                                   ; 7e06140c
	v_sub_f16_e32 v3, v2, v3                                    ; 66060702
	v_cvt_f16_f32_e32 v7, s13                                   ; 7e0e140d
	s_buffer_load_dwordx4 s[8:11], s[0:3], 0x540                ; f4280200 fa000540
	v_sub_f16_e32 v7, v0, v7                                    ; 660e0f00
	v_mul_f16_e32 v3, v3, v3                                    ; 6a060703
	v_fmac_f16_e32 v3, v7, v7                                   ; 6c060f07
	v_cvt_f16_f32_e32 v7, s14                                   ; 7e0e140e
	v_fma_f16 v3, v3, -v7, 1.0 clamp                            ; d74b8003 43ca0f03
	v_mul_f16_e32 v3, v3, v3                                    ; 6a060703
	v_cvt_f16_f32_e32 v7, s15                                   ; 7e0e140f
	v_mul_f16_e32 v3, v3, v7                                    ; 6a060f03
	v_cvt_f16_f32_e32 v7, s16                                   ; 7e0e1410
	v_fmac_f16_e32 v4, v3, v7                                   ; 6c080f03
	v_cvt_f16_f32_e32 v7, s17                                   ; 7e0e1411
	s_buffer_load_dwordx4 s[12:15], s[0:3], 0x550               ; f4280300 fa000550
	v_fmac_f16_e32 v5, v3, v7                                   ; 6c0a0f03
	v_cvt_f16_f32_e32 v7, s18                                   ; 7e0e1412
	v_fmac_f16_e32 v6, v3, v7                                   ; 6c0c0f03
	v_add_f16_e32 v1, v1, v3                                    ; 64020701
	v_cvt_f16_f32_e32 v3, s20                                   ; 7e061414
	v_sub_f16_e32 v3, v2, v3                                    ; 66060702
	v_cvt_f16_f32_e32 v7, s21                                   ; 7e0e1415
	s_buffer_load_dwordx4 s[16:19], s[0:3], 0x560               ; f4280400 fa000560
	v_sub_f16_e32 v7, v0, v7                                    ; 660e0f00
	v_mul_f16_e32 v3, v3, v3                                    ; 6a060703
	v_fmac_f16_e32 v3, v7, v7                                   ; 6c060f07
	v_cvt_f16_f32_e32 v7, s22                                   ; 7e0e1416
	v_fma_f16 v3, v3, -v7, 1.0 clamp                            ; d74b8003 43ca0f03
	v_mul_f16_e32 v3, v3, v3                                    ; 6a060703
	v_cvt_f16_f32_e32 v7, s23                                   ; 7e0e1417
	v_mul_f16_e32 v3, v3, v7                                    ; 6a060f03
	v_cvt_f16_f32_e32 v7, s4                                    ; 7e0e1404
	v_fmac_f16_e32 v4, v3, v7                                   ; 6c080f03
	v_cvt_f16_f32_e32 v7, s5                                    ; 7e0e1405
	s_buffer_load_dwordx4 s[20:23], s[0:3], 0x570               ; f4280500 fa000570
	v_fmac_f16_e32 v5, v3, v7                                   ; 6c0a0f03
	v_cvt_f16_f32_e32 v7, s6                                    ; 7e0e1406
	v_fmac_f16_e32 v6, v3, v7                                   ; 6c0c0f03
	v_add_f16_e32 v1, v1, v3                                    ; 64020701
	s_waitcnt lgkmcnt(0)                                        ; bf8cc07f
	v_cvt_f16_f32_e32 v3, s8                                    ; 7e061408
	v_sub_f16_e32 v3, v2, v3                                    ; 66060702
	v_cvt_f16_f32_e32 v7, s9                                    ; 7e0e1409
	s_buffer_load_dwordx4 s[4:7], s[0:3], 0x580                 ; f4280100 fa000580
	v_sub_f16_e32 v7, v0, v7                                    ; 660e0f00
	v_mul_f16_e32 v3, v3, v3                                    ; 6a060703
	v_fmac_f16_e32 v3, v7, v7                                   ; 6c060f07
	v_cvt_f16_f32_e32 v7, s10                                   ; 7e0e140a
	v_fma_f16 v3, v3, -v7, 1.0 clamp                            ; d74b8003 43ca0f03
	v_mul_f16_e32 v3, v3, v3                                    ; 6a060703
	v_cvt_f16_f32_e32 v7, s11                                   ; 7e0e140b
	v_mul_f16_e32 v3, v3, v7                                    ; 6a060f03
	v_cvt_f16_f32_e32 v7, s12                                   ; 7e0e140c
	v_fmac_f16_e32 v4, v3, v7                                   ; 6c080f03
	v_cvt_f16_f32_e32 v7, s13                                   ; 7e0e140d
	s_buffer_load_dwordx4 s[8:11], s[0:3], 0x590                ; f4280200 fa000590
	v_fmac_f16_e32 v5, v3, v7                                   ; 6c0a0f03
	v_cvt_f16_f32_e32 v7, s14                                   ; 7e0e140e
	v_fmac_f16_e32 v6, v3, v7                                   ; 6c0c0f03
	v_add_f16_e32 v1, v1, v3                                    ; 64020701
	v_cvt_f16_f32_e32 v3, s16                                   ; 7e061410
	v_sub_f16_e32 v3, v2, v3                                    ; 66060702
	v_cvt_f16_f32_e32 v7, s17                                   ; 7e0e1411
	s_buffer_load_dwordx4 s[12:15], s[0:3], 0x5a0               ; f4280300 fa0005a0
	v_sub_f16_e32 v7, v0, v7                                    ; 660e0f00
	v_mul_f16_e32 v3, v3, v3                                    ; 6a060703
	v_fmac_f16_e32 v3, v7, v7                                   ; 6c060f07
	v_cvt_f16_f32_e32 v7, s18                                   ; 7e0e1412
	v_fma_f16 v3, v3, -v7, 1.0 clamp                            ; d74b8003 43ca0f03
	v_mul_f16_e32 v3, v3, v3                                    ; 6a060703
	v_cvt_f16_f32_e32 v7, s19                                   ; 7e0e1413
	v_mul_f16_e32 v3, v3, v7                                    ; 6a060f03
	v_cvt_f16_f32_e32 v7, s20                                   ; 7e0e1414
	v_fmac_f16_e32 v4, v3, v7                                   ; 6c080f03
	v_cvt_f16_f32_e32 v7, s21                                   ; 7e0e1415
	s_buffer_load_dwordx4 s[16:19], s[0:3], 0x5b0               ; f4280400 fa0005b0
	v_fmac_f16_e32 v5, v3, v7                                   ; 6c0a0f03
	v_cvt_f16_f32_e32 v7, s22                                   ; 7e0e1416
	v_fmac_f16_e32 v6, v3, v7                                   ; 6c0c0f03
	v_add_f16_e32 v1, v1, v3                                    ; 64020701
	s_waitcnt lgkmcnt(0)                                        ; bf8cc07f
	v_cvt_f16_f32_e32 v3, s4                                    ; 7e061404
	v_sub_f16_e32 v3, v2, v3                                    ; 66060702
	v_cvt_f16_f32_e32 v7, s5                                    ; 7e0e1405
	s_buffer_load_dwordx4 s[20:23], s[0:3], 0x5c0               ; f4280500 fa0005c0
	v_sub_f16_e32 v7, v0, v7                                    ; 660e0f00
	v_mul_f16_e32 v3, v3, v3                                    ; 6a060703
	v_fmac_f16_e32 v3, v7, v7                                   ; 6c060f07
	v_cvt_f16_f32_e32 v7, s6                                    ; 7e0e1406
	v_fma_f16 v3, v3, -v7, 1.0 clamp                            ; d74b8003 43ca0f03
	v_mul_f16_e32 v3, v3, v3                                    ; 6a060703
	v_cvt_f16_f32_e32 v7, s7                                    ; 7e0e1407
	v_mul_f16_e32 v3, v3, v7                                    ; 6a060f03
	v_cvt_f16_f32_e32 v7, s8                                    ; 7e0e1408
	v_fmac_f16_e32 v4, v3, v7                                   ; 6c080f03
	v_cvt_f16_f32_e32 v7, s9                                    ; 7e0e1409
	s_buffer_load_dwordx4 s[4:7], s[0:3], 0x5d0                 ; f4280100 fa0005d0
	v_fmac_f16_e32 v5, v3, v7                                   ; 6c0a0f03
	v_cvt_f16_f32_e32 v7, s10                                   ; 7e0e140a
	v_fmac_f16_e32 v6, v3, v7                                   ; 6c0c0f03
	v_add_f16_e32 v1, v1, v3                                    ; 64020701
	v_cvt_f16_f32_e32 v3, s12                                   ; 7e06140c
	v_sub_f16_e32 v3, v2, v3                                    ; 66060702
	v_cvt_f16_f32_e32 v7, s13                                   ; 7e0e140d
	s_buffer_load_dwordx4 s[8:11], s[0:3], 0x5e0                ; f4280200 fa0005e0
	v_sub_f16_e32 v7, v0, v7                                    ; 660e0f00
	v_mul_f16_e32 v3, v3, v3                                    ; 6a060703
	v_fmac_f16_e32 v3, v7, v7                                   ; 6c060f07
	v_cvt_f16_f32_e32 v7, s14                                   ; 7e0e140e
	v_fma_f16 v3, v3, -v7, 1.0 clamp                            ; d74b8003 43ca0f03
	v_mul_f16_e32 v3, v3, v3                                    ; 6a060703
	v_cvt_f16_f32_e32 v7, s15                                   ; 7e0e140f
	v_mul_f16_e32 v3, v3, v7                                    ; 6a060f03
	v_cvt_f16_f32_e32 v7, s16                                   ; 7e0e1410
	v_fmac_f16_e32 v4, v3, v7                                   ; 6c080f03
	v_cvt_f16_f32_e32 v7, s17                                   ; 7e0e1411
	s_buffer_load_dwordx4 s[12:15], s[0:3], 0x5f0               ; f4280300 fa0005f0
	v_fmac_f16_e32 v5, v3, v7                                   ; 6c0a0f03
	v_cvt_f16_f32_e32 v7, s18                                   ; 7e0e1412
	v_fmac_f16_e32 v6, v3, v7                                   ; 6c0c0f03
	v_add_f16_e32 v1, v1, v3                                    ; 64020701
	s_waitcnt lgkmcnt(0)                                        ; bf8cc07f
	v_cvt_f16_f32_e32 v3, s20                                   ; 7e061414
	v_sub_f16_e32 v3, v2, v3                                    ; 66060702
	v_cvt_f16_f32_e32 v7, s21                                   ; 7e0e1415
	s_buffer_load_dwordx4 s[16:19], s[0:3], 0x600               ; f4280400 fa000600
	v_sub_f16_e32 v7, v0, v7                                    ; 660e0f00
	v_mul_f16_e32 v3, v3, v3                                    ; 6a060703
	v_fmac_f16_e32 v3, v7, v7                                   ; 6c060f07
	v_cvt_f16_f32_e32 v7, s22                                   ; 7e0e1416
	v_fma_f16 v3, v3, -v7, 1.0 clamp                            ; d74b8003 43ca0f03
	v_mul_f16_e32 v3, v3, v3                                    ; 6a060703
	v_cvt_f16_f32_e32 v7, s23                                   ; 7e0e1417
	v_mul_f16_e32 v3, v3, v7                                    ; 6a060f03
	v_cvt_f16_f32_e32 v7, s4                                    ; 7e0e1404
	v_fmac_f16_e32 v4, v3, v7                                   ; 6c080f03
	v_cvt_f16_f32_e32 v7, s5                                    ; 7e0e1405
	s_buffer_load_dwordx4 s[20:23], s[0:3], 0x610               ; f4280500 fa000610
	v_fmac_f16_e32 v5, v3, v7                                   ; 6c0a0f03
	v_cvt_f16_f32_e32 v7, s6                                    ; 7e0e1406
	v_fmac_f16_e32 v6, v3, v7                                   ; 6c0c0f03
	v_add_f16_e32 v1, v1, v3                                    ; 64020701
	v_cvt_f16_f32_e32 v3, s8                                    ; 7e061408
	v_sub_f16_e32 v3, v2, v3                                    ; 66060702
	v_cvt_f16_f32_e32 v7, s9                                    ; 7e0e1409
	s_buffer_load_dwordx4 s[4:7], s[0:3], 0x620                 ; f4280100 fa000620
	v_sub_f16_e32 v7, v0, v7                                    ; 660e0f00
	v_mul_f16_e32 v3, v3, v3                                    ; 6a060703
	v_fmac_f16_e32 v3, v7, v7                                   ; 6c060f07
	v_cvt_f16_f32_e32 v7, s10                                   ; 7e0e140a
	v_fma_f16 v3, v3, -v7, 1.0 clamp                            ; d74b8003 43ca0f03
	v_mul_f16_e32 v3, v3, v3                                    ; 6a060703
	v_cvt_f16_f32_e32 v7, s11                                   ; 7e0e140b
	v_mul_f16_e32 v3, v3, v7                                    ; 6a060f03
	v_cvt_f16_f32_e32 v7, s12                                   ; 7e0e140c
	v_fmac_f16_e32 v4, v3, v7                                   ; 6c080f03
	v_cvt_f16_f32_e32 v7, s13                                   ; 7e0e140d
	s_buffer_load_dwordx4 s[8:11], s[0:3], 0x630                ; f4280200 fa000630
	v_fmac_f16_e32 v5, v3, v7                                   ; 6c0a0f03
	v_cvt_f16_f32_e32 v7, s14                                   ; 7e0e140e
	v_fmac_f16_e32 v6, v3, v7                                   ; 6c0c0f03
	v_add_f16_e32 v1, v1, v3                                    ; 64020701
	s_waitcnt lgkmcnt(0)                                        ; bf8cc07f
	v_cvt_f16_f32_e32 v3, s16                                   ; 7e061410
	v_sub_f16_e32 v3, v2, v3                                    ; 66060702
	v_cvt_f16_f32_e32 v7, s17                                   ; 7e0e1411
	s_buffer_load_dwordx4 s[12:15], s[0:3], 0x640               ; f4280300 fa000640
	v_sub_f16_e32 v7, v0, v7                                    ; 660e0f00
	v_mul_f16_e32 v3, v3, v3                                    ; 6a060703
	v_fmac_f16_e32 v3, v7, v7                                   ; 6c060f07
	v_cvt_f16_f32_e32 v7, s18                                   ; 7e0e1412
	v_fma_f16 v3, v3, -v7, 1.0 clamp                            ; d74b8003 43ca0f03
	v_mul_f16_e32 v3, v3, v3                                    ; 6a060703
	v_cvt_f16_f32_e32 v7, s19                                   ; 7e0e1413
	v_mul_f16_e32 v3, v3, v7                                    ; 6a060f03
	v_cvt_f16_f32_e32 v7, s20                                   ; 7e0e1414
	v_fmac_f16_e32 v4, v3, v7                                   ; 6c080f03
	v_cvt_f16_f32_e32 v7, s21                                   ; 7e0e1415
	s_buffer_load_dwordx4 s[16:19], s[0:3], 0x650               ; f4280400 fa000650
	v_fmac_f16_e32 v5, v3, v7                                   ; 6c0a0f03
	v_cvt_f16_f32_e32 v7, s22                                   ; 7e0e1416
	v_fmac_f16_e32 v6, v3, v7                                   ; 6c0c0f03
	v_add_f16_e32 v1, v1, v3                                    ; 64020701
	v_cvt_f16_f32_e32 v3, s4                                    ; 7e061404
	v_sub_f16_e32 v3, v2, v3                                    ; 66060702
	v_cvt_f16_f32_e32 v7, s5                                    ; 7e0e1405
	s_buffer_load_dwordx4 s[20:23], s[0:3], 0x660               ; f4280500 fa000660
	v_sub_f16_e32 v7, v0, v7                                    ; 660e0f00
	v_mul_f16_e32 v3, v3, v3                                    ; 6a060703
	v_fmac_f16_e32 v3, v7, v7                                   ; 6c060f07
	v_cvt_f16_f32_e32 v7, s6                                    ; 7e0e1406
	v_fma_f16 v3, v3, -v7, 1.0 clamp                            ; d74b8003 43ca0f03
	v_mul_f16_e32 v3, v3, v3                                    ; 6a060703
	v_cvt_f16_f32_e32 v7, s7                                    ; 7e0e1407
	v_mul_f16_e32 v3, v3, v7                                    ; 6a060f03
	v_cvt_f16_f32_e32 v7, s8                                    ; 7e0e1408
	v_fmac_f16_e32 v4, v3, v7                                   ; 6c080f03
	v_cvt_f16_f32_e32 v7, s9                                    ; 7e0e1409
	s_buffer_load_dwordx4 s[4:7], s[0:3], 0x670                 ; f4280100 fa000670
	v_fmac_f16_e32 v5, v3, v7                                   ; 6c0a0f03
	v_cvt_f16_f32_e32 v7, s10                                   ; 7e0e140a
	v_fmac_f16_e32 v6, v3, v7                                   ; 6c0c0f03
	v_add_f16_e32 v1, v1, v3                                    ; 64020701
	s_waitcnt lgkmcnt(0)                                        ; bf8cc07f
	v_cvt_f16_f32_e32 v3, s12                                   ; 7e06140c
	v_sub_f16_e32 v3, v2, v3                                    ; 66060702
	v_cvt_f16_f32_e32 v7, s13                                   ; 7e0e140d
	s_buffer_load_dwordx4 s[8:11], s[0:3], 0x680                ; f4280200 fa000680
	v_sub_f16_e32 v7, v0, v7                                    ; 660e0f00
	v_mul_f16_e32 v3, v3, v3                                    ; 6a060703
	v_fmac_f16_e32 v3, v7, v7                                   ; 6c060f07
	v_cvt_f16_f32_e32 v7, s14                                   ; 7e0e140e
	v_fma_f16 v3, v3, -v7, 1.0 clamp                            ; d74b8003 43ca0f03
	v_mul_f16_e32 v3, v3, v3                                    ; 6a060703
	v_cvt_f16_f32_e32 v7, s15                                   ; 7e0e140f
	v_mul_f16_e32 v3, v3, v7                                    ; 6a060f03
	v_cvt_f16_f32_e32 v7, s16                                   ; 7e0e1410
	v_fmac_f16_e32 v4, v3, v7                                   ; 6c080f03
	v_cvt_f16_f32_e32 v7, s17                                   ; 7e0e1411
	s_buffer_load_dwordx4 s[12:15], s[0:3], 0x690               ; f4280300 fa000690
	v_fmac_f16_e32 v5, v3, v7                                   ; 6c0a0f03
	v_cvt_f16_f32_e32 v7, s18                                   ; 7e0e1412
	v_fmac_f16_e32 v6, v3, v7                                   ; 6c0c0f03
	v_add_f16_e32 v1, v1, v3                                    ; 64020701
	v_cvt_f16_f32_e32 v3, s20                                   ; 7e061414
	v_sub_f16_e32 v3, v2, v3                                    ; 66060702
	v_cvt_f16_f32_e32 v7, s21                                   ; 7e0e1415
	s_buffer_load_dwordx4 s[16:19], s[0:3], 0x6a0               ; f4280400 fa0006a0
	v_sub_f16_e32 v7, v0, v7                                    ; 660e0f00
	v_mul_f16_e32 v3, v3, v3                                    ; 6a060703
	v_fmac_f16_e32 v3, v7, v7                                   ; 6c060f07
	v_cvt_f16_f32_e32 v7, s22                                   ; 7e0e1416
	v_fma_f16 v3, v3, -v7, 1.0 clamp                            ; d74b8003 43ca0f03
	v_mul_f16_e32 v3, v3, v3                                    ; 6a060703
	v_cvt_f16_f32_e32 v7, s23                                   ; 7e0e1417
	v_mul_f16_e32 v3, v3, v7                                    ; 6a060f03
	v_cvt_f16_f32_e32 v7, s4                                    ; 7e0e1404
	v_fmac_f16_e32 v4, v3, v7                                   ; 6c080f03
	v_cvt_f16_f32_e32 v7, s5                                    ; 7e0e1405
	s_buffer_load_dwordx4 s[20:23], s[0:3], 0x6b0               ; f4280500 fa0006b0
	v_fmac_f16_e32 v5, v3, v7                                   ; 6c0a0f03
	v_cvt_f16_f32_e32 v7, s6                                    ; 7e0e1406
	v_fmac_f16_e32 v6, v3, v7                                   ; 6c0c0f03
	v_add_f16_e32 v1, v1, v3                                    ; 64020701
	s_waitcnt lgkmcnt(0)                                        ; bf8cc07f
	v_cvt_f16_f32_e32 v3, s8                                    ; 7e061408
	v_sub_f16_e32 v3, v2, v3                                    ; 66060702
	v_cvt_f16_f32_e32 v7, s9                                    ; 7e0e1409
	s_buffer_load_dwordx4 s[4:7], s[0:3], 0x6c0                 ; f4280100 fa0006c0
	v_sub_f16_e32 v7, v0, v7                                    ; 660e0f00
	v_mul_f16_e32 v3, v3, v3                                    ; 6a060703
	v_fmac_f16_e32 v3, v7, v7                                   ; 6c060f07
	v_cvt_f16_f32_e32 v7, s10                                   ; 7e0e140a
	v_fma_f16 v3, v3, -v7, 1.0 clamp                            ; d74b8003 43ca0f03
	v_mul_f16_e32 v3, v3, v3                                    ; 6a060703
	v_cvt_f16_f32_e32 v7, s11                                   ; 7e0e140b
	v_mul_f16_e32 v3, v3, v7                                    ; 6a060f03
	v_cvt_f16_f32_e32 v7, s12                                   ; 7e0e140c
	v_fmac_f16_e32 v4, v3, v7                                   ; 6c080f03
	v_cvt_f16_f32_e32 v7, s13                                   ; 7e0e140d
	s_buffer_load_dwordx4 s[8:11], s[0:3], 0x6d0                ; f4280200 fa0006d0
	v_fmac_f16_e32 v5, v3, v7                                   ; 6c0a0f03
	v_cvt_f16_f32_e32 v7, s14                                   ; 7e0e140e
	v_fmac_f16_e32 v6, v3, v7                                   ; 6c0c0f03
	v_add_f16_e32 v1, v1, v3                                    ; 64020701
	v_cvt_f16_f32_e32 v3, s16                                   ; 7e061410
	v_sub_f16_e32 v3, v2, v3                                    ; 66060702
	v_cvt_f16_f32_e32 v7, s17                                   ; 7e0e1411
	s_buffer_load_dwordx4 s[12:15], s[0:3], 0x6e0               ; f4280300 fa0006e0
	v_sub_f16_e32 v7, v0, v7                                    ; 660e0f00
	v_mul_f16_e32 v3, v3, v3                                    ; 6a060703
	v_fmac_f16_e32 v3, v7, v7                                   ; 6c060f07
	v_cvt_f16_f32_e32 v7, s18                                   ; 7e0e1412
	v_fma_f16 v3, v3, -v7, 1.0 clamp                            ; d74b8003 43ca0f03
	v_mul_f16_e32 v3, v3, v3                                    ; 6a060703
	v_cvt_f16_f32_e32 v7, s19                                   ; 7e0e1413
	v_mul_f16_e32 v3, v3, v7                                    ; 6a060f03
	v_cvt_f16_f32_e32 v7, s20                                   ; 7e0e1414
	v_fmac_f16_e32 v4, v3, v7                                   ; 6c080f03
	v_cvt_f16_f32_e32 v7, s21                                   ; 7e0e1415
	s_buffer_load_dwordx4 s[16:19], s[0:3], 0x6f0               ; f4280400 fa0006f0
	v_fmac_f16_e32 v5, v3, v7                                   ; 6c0a0f03
	v_cvt_f16_f32_e32 v7, s22                                   ; 7e0e1416
	v_fmac_f16_e32 v6, v3, v7                                   ; 6c0c0f03
	v_add_f16_e32 v1, v1, v3                                    ; 64020701
	s_waitcnt lgkmcnt(0)                                        ; bf8cc07f
	v_cvt_f16_f32_e32 v3, s4                                    ; 7e061404
	v_sub_f16_e32 v3, v2, v3                                    ; 66060702
	v_cvt_f16_f32_e32 v7, s5                                    ; 7e0e1405
	s_buffer_load_dwordx4 s[20:23], s[0:3], 0x700               ; f4280500 fa000700
	v_sub_f16_e32 v7, v0, v7                                    ; 660e0f00
	v_mul_f16_e32 v3, v3, v3                                    ; 6a060703
	v_fmac_f16_e32 v3, v7, v7                                   ; 6c060f07
	v_cvt_f16_f32_e32 v7, s6                                    ; 7e0e1406
	v_fma_f16 v3, v3, -v7, 1.0 clamp                            ; d74b8003 43ca0f03
	v_mul_f16_e32 v3, v3, v3                                    ; 6a060703
	v_cvt_f16_f32_e32 v7, s7                                    ; 7e0e1407
	v_mul_f16_e32 v3, v3, v7                                    ; 6a060f03
	v_cvt_f16_f32_e32 v7, s8                                    ; 7e0e1408
	v_fmac_f16_e32 v4, v3, v7                                   ; 6c080f03
	v_cvt_f16_f32_e32 v7, s9                                    ; 7e0e1409
	s_buffer_load_dwordx4 s[4:7], s[0:3], 0x710                 ; f4280100 fa000710
	v_fmac_f16_e32 v5, v3, v7                                   ; 6c0a0f03
	v_cvt_f16_f32_e32 v7, s10                                   ; 7e0e140a
	v_fmac_f16_e32 v6, v3, v7                                   ; 6c0c0f03
	v_add_f16_e32 v1, v1, v3                                    ; 64020701
	v_cvt_f16_f32_e32 v3, s12                                   ; 7e06140c
	v_sub_f16_e32 v3, v2, v3                                    ; 66060702
	v_cvt_f16_f32_e32 v7, s13                                   ; 7e0e140d
	s_buffer_load_dwordx4 s[8:11], s[0:3], 0x720                ; f4280200 fa000720
	v_sub_f16_e32 v7, v0, v7                                    ; 660e0f00
	v_mul_f16_e32 v3, v3, v3                                    ; 6a060703
	v_fmac_f16_e32 v3, v7, v7                                   ; 6c060f07
	v_cvt_f16_f32_e32 v7, s14                                   ; 7e0e140e
	v_fma_f16 v3, v3, -v7, 1.0 clamp                            ; d74b8003 43ca0f03
	v_mul_f16_e32 v3, v3, v3                                    ; 6a060703
	v_cvt_f16_f32_e32 v7, s15                                   ; 7e0e140f
	v_mul_f16_e32 v3, v3, v7                                    ; 6a060f03
	v_cvt_f16_f32_e32 v7, s16                                   ; 7e0e1410
	v_fmac_f16_e32 v4, v3, v7                                   ; 6c080f03
	v_cvt_f16_f32_e32 v7, s17                                   ; 7e0e1411
	s_buffer_load_dwordx4 s[12:15], s[0:3], 0x730               ; f4280300 fa000730
	v_fmac_f16_e32 v5, v3, v7                                   ; 6c0a0f03
	v_cvt_f16_f32_e32 v7, s18                                   ; 7e0e1412
	v_fmac_f16_e32 v6, v3, v7                                   ; 6c0c0f03
	v_add_f16_e32 v1, v1, v3                                    ; 64020701
	s_waitcnt lgkmcnt(0)                                        ; bf8cc07f
	v_cvt_f16_f32_e32 v3, s20                                   ; 7e061414
	v_sub_f16_e32 v3, v2, v3                                    ; 66060702
	v_cvt_f16_f32_e32 v7, s21                                   ; 7e0e1415
	s_buffer_load_dwordx4 s[16:19], s[0:3], 0x740               ; f4280400 fa000740
	v_sub_f16_e32 v7, v0, v7                                    ; 660e0f00
	v_mul_f16_e32 v3, v3, v3                                    ; 6a060703
	v_fmac_f16_e32 v3, v7, v7                                   ; 6c060f07
	v_cvt_f16_f32_e32 v7, s22                                   ; 7e0e1416
	v_fma_f16 v3, v3, -v7, 1.0 clamp                            ; d74b8003 43ca0f03
	v_mul_f16_e32 v3, v3, v3                                    ; 6a060703
	v_cvt_f16_f32_e32 v7, s23                                   ; 7e0e1417
	v_mul_f16_e32 v3, v3, v7                                    ; 6a060f03
	v_cvt_f16_f32_e32 v7, s4                                    ; 7e0e1404
	v_fmac_f16_e32 v4, v3, v7                                   ; 6c080f03
	v_cvt_f16_f32_e32 v7, s5                                    ; 7e0e1405
	s_buffer_load_dwordx4 s[20:23], s[0:3], 0x750               ; f4280500 fa000750
	v_fmac_f16_e32 v5, v3, v7                                   ; 6c0a0f03
	v_cvt_f16_f32_e32 v7, s6                                    ; 7e0e1406
	v_fmac_f16_e32 v6, v3, v7                                   ; 6c0c0f03
	v_add_f16_e32 v1, v1, v3                                    ; 64020701
	v_cvt_f16_f32_e32 v3, s8                                    ; 7e061408
	v_sub_f16_e32 v3, v2, v3                                    ; 66060702
	v_cvt_f16_f32_e32 v7, s9                                    ; 7e0e1409
	s_buffer_load_dwordx4 s[4:7], s[0:3], 0x760                 ; f4280100 fa000760
	v_sub_f16_e32 v7, v0, v7                                    ; 660e0f00
	v_mul_f16_e32 v3, v3, v3                                    ; 6a060703
	v_fmac_f16_e32 v3, v7, v7                                   ; 6c060f07
	v_cvt_f16_f32_e32 v7, s10                                   ; 7e0e140a
	v_fma_f16 v3, v3, -v7, 1.0 clamp                            ; d74b8003 43ca0f03
	v_mul_f16_e32 v3, v3, v3                                    ; 6a060703
	v_cvt_f16_f32_e32 v7, s11                                   ; 7e0e140b
	v_mul_f16_e32 v3, v3, v7                                    ; 6a060f03
	v_cvt_f16_f32_e32 v7, s12                                   ; 7e0e140c
	v_fmac_f16_e32 v4, v3, v7                                   ; 6c080f03
	v_cvt_f16_f32_e32 v7, s13                                   ; 7e0e140d
	s_buffer_load_dwordx4 s[8:11], s[0:3], 0x770                ; f4280200 fa000770
	v_fmac_f16_e32 v5, v3, v7                                   ; 6c0a0f03
	v_cvt_f16_f32_e32 v7, s14                                   ; 7e0e140e
	v_fmac_f16_e32 v6, v3, v7                                   ; 6c0c0f03
	v_add_f16_e32 v1, v1, v3                                    ; 64020701
	s_waitcnt lgkmcnt(0)                                        ; bf8cc07f
	v_cvt_f16_f32_e32 v3, s16                                   ; 7e061410
	v_sub_f16_e32 v3, v2, v3                                    ; 66060702
	v_cvt_f16_f32_e32 v7, s17                                   ; 7e0e1411
	s_buffer_load_dwordx4 s[12:15], s[0:3], 0x780               ; f4280300 fa000780
	v_sub_f16_e32 v7, v0, v7                                    ; 660e0f00
	v_mul_f16_e32 v3, v3, v3                                    ; 6a060703
	v_fmac_f16_e32 v3, v7, v7                                   ; 6c060f07
	v_cvt_f16_f32_e32 v7, s18                                   ; 7e0e1412
	v_fma_f16 v3, v3, -v7, 1.0 clamp                            ; d74b8003 43ca0f03
	v_mul_f16_e32 v3, v3, v3                                    ; 6a060703
	v_cvt_f16_f32_e32 v7, s19                                   ; 7e0e1413
	v_mul_f16_e32 v3, v3, v7                                    ; 6a060f03
	v_cvt_f16_f32_e32 v7, s20                                   ; 7e0e1414
	v_fmac_f16_e32 v4, v3, v7                                   ; 6c080f03
	v_cvt_f16_f32_e32 v7, s21                                   ; 7e0e1415
	s_buffer_load_dwordx4 s[16:19], s[0:3], 0x790               ; f4280400 fa000790
	v_fmac_f16_e32 v5, v3, v7                                   ; 6c0a0f03
	v_cvt_f16_f32_e32 v7, s22                                   ; 7e0e1416
	v_fmac_f16_e32 v6, v3, v7                                   ; 6c0c0f03
	v_add_f16_e32 v1, v1, v3                                    ; 64020701
	v_cvt_f16_f32_e32 v3, s4                                    ; 7e061404
	v_sub_f16_e32 v3, v2, v3                                    ; 66060702
	v_cvt_f16_f32_e32 v7, s5                                    ; 7e0e1405
	s_buffer_load_dwordx4 s[20:23], s[0:3], 0x7a0               ; f4280500 fa0007a0
	v_sub_f16_e32 v7, v0, v7                                    ; 660e0f00
	v_mul_f16_e32 v3, v3, v3                                    ; 6a060703
	v_fmac_f16_e32 v3, v7, v7                                   ; 6c060f07
	v_cvt_f16_f32_e32 v7, s6                                    ; 7e0e1406
	v_fma_f16 v3, v3, -v7, 1.0 clamp                            ; d74b8003 43ca0f03
	v_mul_f16_e32 v3, v3, v3                                    ; 6a060703
	v_cvt_f16_f32_e32 v7, s7                                    ; 7e0e1407
	v_mul_f16_e32 v3, v3, v7                                    ; 6a060f03
	v_cvt_f16_f32_e32 v7, s8                                    ; 7e0e1408
	v_fmac_f16_e32 v4, v3, v7                                   ; 6c080f03
	v_cvt_f16_f32_e32 v7, s9                                    ; 7e0e1409
	s_buffer_load_dwordx4 s[4:7], s[0:3], 0x7b0                 ; f4280100 fa0007b0
	v_fmac_f16_e32 v5, v3, v7                                   ; 6c0a0f03
	v_cvt_f16_f32_e32 v7, s10                                   ; 7e0e140a
	v_fmac_f16_e32 v6, v3, v7                                   ; 6c0c0f03
	v_add_f16_e32 v1, v1, v3                                    ; 64020701
	s_waitcnt lgkmcnt(0)                                        ; bf8cc07f
	v_cvt_f16_f32_e32 v3, s12                                   ; 7e06140c
	v_sub_f16_e32 v3, v2, v3                                    ; 66060702
	v_cvt_f16_f32_e32 v7, s13                                   ; 7e0e140d
	s_buffer_load_dwordx4 s[8:11], s[0:3], 0x7c0                ; f4280200 fa0007c0
	v_sub_f16_e32 v7, v0, v7                                    ; 660e0f00
	v_mul_f16_e32 v3, v3, v3                                    ; 6a060703
	v_fmac_f16_e32 v3, v7, v7                                   ; 6c060f07
	v_cvt_f16_f32_e32 v7, s14                                   ; 7e0e140e
	v_fma_f16 v3, v3, -v7, 1.0 clamp                            ; d74b8003 43ca0f03
	v_mul_f16_e32 v3, v3, v3                                    ; 6a060703
	v_cvt_f16_f32_e32 v7, s15                                   ; 7e0e140f
	v_mul_f16_e32 v3, v3, v7                                    ; 6a060f03
	v_cvt_f16_f32_e32 v7, s16                                   ; 7e0e1410
	v_fmac_f16_e32 v4, v3, v7                                   ; 6c080f03
	v_cvt_f16_f32_e32 v7, s17                                   ; 7e0e1411
	s_buffer_load_dwordx4 s[12:15], s[0:3], 0x7d0               ; f4280300 fa0007d0
	v_fmac_f16_e32 v5, v3, v7                                   ; 6c0a0f03
	v_cvt_f16_f32_e32 v7, s18                                   ; 7e0e1412
	v_fmac_f16_e32 v6, v3, v7                                   ; 6c0c0f03
	v_add_f16_e32 v1, v1, v3                                    ; 64020701
	v_cvt_f16_f32_e32 v3, s20                                   ; 7e061414
	v_sub_f16_e32 v3, v2, v3                                    ; 66060702
	v_cvt_f16_f32_e32 v7, s21                                   ; 7e0e1415
	s_buffer_load_dwordx4 s[16:19], s[0:3], 0x7e0               ; f4280400 fa0007e0
	v_sub_f16_e32 v7, v0, v7                                    ; 660e0f00
	v_mul_f16_e32 v3, v3, v3                                    ; 6a060703
	v_fmac_f16_e32 v3, v7, v7                                   ; 6c060f07
	v_cvt_f16_f32_e32 v7, s22                                   ; 7e0e1416
	v_fma_f16 v3, v3, -v7, 1.0 clamp                            ; d74b8003 43ca0f03
	v_mul_f16_e32 v3, v3, v3                                    ; 6a060703
	v_cvt_f16_f32_e32 v7, s23                                   ; 7e0e1417
	v_mul_f16_e32 v3, v3, v7                                    ; 6a060f03
	v_cvt_f16_f32_e32 v7, s4                                    ; 7e0e1404
	v_fmac_f16_e32 v4, v3, v7                                   ; 6c080f03
	v_cvt_f16_f32_e32 v7, s5                                    ; 7e0e1405
	s_buffer_load_dwordx4 s[0:3], s[0:3], 0x7f0                 ; f4280000 fa0007f0
	v_fmac_f16_e32 v5, v3, v7                                   ; 6c0a0f03
	v_cvt_f16_f32_e32 v7, s6                                    ; 7e0e1406
	v_fmac_f16_e32 v6, v3, v7                                   ; 6c0c0f03
	v_add_f16_e32 v1, v1, v3                                    ; 64020701
	s_waitcnt lgkmcnt(0)                                        ; bf8cc07f
	v_cvt_f16_f32_e32 v3, s8                                    ; 7e061408
	v_sub_f16_e32 v3, v2, v3                                    ; 66060702
	v_cvt_f16_f32_e32 v7, s9                                    ; 7e0e1409
	v_sub_f16_e32 v7, v0, v7                                    ; 660e0f00
	v_mul_f16_e32 v3, v3, v3                                    ; 6a060703
	v_fmac_f16_e32 v3, v7, v7                                   ; 6c060f07
	v_cvt_f16_f32_e32 v7, s10                                   ; 7e0e140a
	v_fma_f16 v3, v3, -v7, 1.0 clamp                            ; d74b8003 43ca0f03
	v_mul_f16_e32 v3, v3, v3                                    ; 6a060703
	v_cvt_f16_f32_e32 v7, s11                                   ; 7e0e140b
	v_mul_f16_e32 v3, v3, v7                                    ; 6a060f03
	v_cvt_f16_f32_e32 v7, s12                                   ; 7e0e140c
	v_fmac_f16_e32 v4, v3, v7                                   ; 6c080f03
	v_cvt_f16_f32_e32 v7, s13                                   ; 7e0e140d
	v_fmac_f16_e32 v5, v3, v7                                   ; 6c0a0f03
	v_cvt_f16_f32_e32 v7, s14                                   ; 7e0e140e
	v_fmac_f16_e32 v6, v3, v7                                   ; 6c0c0f03
	v_add_f16_e32 v1, v1, v3                                    ; 64020701
	v_cvt_f16_f32_e32 v3, s16                                   ; 7e061410
	v_sub_f16_e32 v2, v2, v3                                    ; 66040702
	v_cvt_f16_f32_e32 v3, s17                                   ; 7e061411
	v_sub_f16_e32 v0, v0, v3                                    ; 66000700
	v_mul_f16_e32 v2, v2, v2                                    ; 6a040502
	v_fmac_f16_e32 v2, v0, v0                                   ; 6c040100
	v_cvt_f16_f32_e32 v0, s18                                   ; 7e001412
	v_fma_f16 v0, v2, -v0, 1.0 clamp                            ; d74b8000 43ca0102
	v_mul_f16_e32 v0, v0, v0                                    ; 6a000100
	v_cvt_f16_f32_e32 v2, s19                                   ; 7e041413
	v_mul_f16_e32 v0, v0, v2                                    ; 6a000500
	v_cvt_f16_f32_e32 v2, s0                                    ; 7e041400
	v_fmac_f16_e32 v4, v0, v2                                   ; 6c080500
	v_cvt_f16_f32_e32 v2, s1                                    ; 7e041401
	v_fmac_f16_e32 v5, v0, v2                                   ; 6c0a0500
	v_cvt_f16_f32_e32 v2, s2                                    ; 7e041402
	v_fmac_f16_e32 v6, v0, v2                                   ; 6c0c0500
	v_add_f16_e32 v0, v1, v0                                    ; 64000101
	s_mov_b32 s0, 0x3c800000                                    ; be8003ff 3c800000
	v_fma_mix_f32 v4, s0, v4, neg(0) op_sel_hi:[0,1,0]          ; cc200004 92020800
	v_fma_mix_f32 v5, s0, v5, neg(0) op_sel_hi:[0,1,0]          ; cc200005 92020a00
	v_fma_mix_f32 v1, s0, v6, neg(0) op_sel_hi:[0,1,0]          ; cc200001 92020c00
	v_fma_mix_f32 v0, s0, v0, neg(0) op_sel_hi:[0,1,0]          ; cc200000 92020000
	v_cvt_pkrtz_f16_f32_e32 v2, v4, v5                          ; 5e040b04
	v_cvt_pkrtz_f16_f32_e32 v0, v1, v0                          ; 5e000101
	exp mrt0 v2, v2, v0, v0 done compr vm                       ; f8001c0f 80800002
	s_endpgm                                                    ; bf810000



Pixel Shader:
*** SHADER STATS ***
Driver pipeline hash: 11280610308112142026
SGPRs: 128
VGPRs: 32
Spilled SGPRs: 0
Spilled VGPRs: 0
Code size: 6112
LDS size: 0
Scratch size: 0
Subgroups per SIMD: 32
Hash: 3529033913
Instructions: 1325
Copies: 2
Branches: 0
Latency: 5152
Inverse Throughput: 2318
VMEM Clause: 0
SMEM Clause: 122
Pre-Sched SGPRs: 8
Pre-Sched VGPRs: 8
********************
