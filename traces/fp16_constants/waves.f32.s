BB0:
	s_movk_i32 s3, 0x8000                                       ; b0038000
	s_load_dwordx4 s[0:3], s[2:3], null                         ; f4080001 fa000000
	s_brev_b32 s4, 60                                           ; be840bbc
	s_waitcnt lgkmcnt(0)                                        ; bf8cc07f
	s_clause 0xe                                                ; bfa1000e
	s_buffer_load_dwordx4 s[8:11], s[0:3], null                 ; f4280200 fa000000
	s_buffer_load_dwordx4 s[12:15], s[0:3], 0x10                ; f4280300 fa000010
	s_buffer_load_dwordx4 s[16:19], s[0:3], 0x20                ; f4280400 fa000020
	s_buffer_load_dwordx4 s[20:23], s[0:3], 0x30                ; f4280500 fa000030
	s_buffer_load_dwordx4 s[24:27], s[0:3], 0x40                ; f4280600 fa000040
	s_buffer_load_dwordx4 s[28:31], s[0:3], 0x50                ; f4280700 fa000050
	s_buffer_load_dwordx4 s[32:35], s[0:3], 0x60                ; f4280800 fa000060
	s_buffer_load_dwordx4 s[36:39], s[0:3], 0x70                ; f4280900 fa000070
	s_buffer_load_dwordx4 s[40:43], s[0:3], 0x80                ; f4280a00 fa000080
	s_buffer_load_dwordx4 s[44:47], s[0:3], 0x90                ; f4280b00 fa000090
	s_buffer_load_dwordx4 s[48:51], s[0:3], 0xa0                ; f4280c00 fa0000a0
	s_buffer_load_dwordx4 s[52:55], s[0:3], 0xb0                ; f4280d00 fa0000b0
	s_buffer_load_dwordx4 s[56:59], s[0:3], 0xc0                ; f4280e00 fa0000c0
	s_buffer_load_dwordx4 s[60:63], s[0:3], 0xd0                ; f4280f00 fa0000d0
	s_buffer_load_dwordx4 s[64:67], s[0:3], 0xe0                ; f4281000 fa0000e0
	s_waitcnt lgkmcnt(0)                                        ; bf8cc07f
	v_fma_f32 v0, s4, v2, -s8                                   ; d54b0000 80220404
	v_fma_f32 v1, s4, v3, -s9                                   ; d54b0001 80260604
	v_mul_f32_e32 v0, v0, v0                                    ; 10000100
	v_fmac_f32_e32 v0, v1, v1                                   ; 56000301
	v_fma_f32 v0, s10, -v0, 1.0 clamp                           ; d54b8000 43ca000a
	v_mul_f32_e32 v0, v0, v0                                    ; 10000100
	v_mul_f32_e32 v0, s11, v0                                   ; 1000000b
	v_mul_f32_e32 v1, s12, v0                                   ; 1002000c
	v_mul_f32_e32 v4, s13, v0                                   ; 1008000d
	v_mul_f32_e32 v5, s14, v0                                   ; 100a000e
	v_fma_f32 v6, s4, v2, -s16                                  ; d54b0006 80420404
	v_fma_f32 v7, s4, v3, -s17                                  ; d54b0007 80460604
	v_mul_f32_e32 v6, v6, v6                                    ; 100c0d06
	v_fmac_f32_e32 v6, v7, v7                                   ; 560c0f07
	v_fma_f32 v6, s18, -v6, 1.0 clamp                           ; d54b8006 43ca0c12
	v_mul_f32_e32 v6, v6, v6                                    ; 100c0d06
	v_mul_f32_e32 v6, s19, v6                                   ; 100c0c13
	v_fmac_f32_e32 v1, s20, v6                                  ; 56020c14
	v_fmac_f32_e32 v4, s21, v6                                  ; 56080c15
	v_fmac_f32_e32 v5, s22, v6                                  ; 560a0c16
	v_add_f32_e32 v0, v0, v6                                    ; 06000d00
	v_fma_f32 v6, s4, v2, -s24                                  ; d54b0006 80620404
	v_fma_f32 v7, s4, v3, -s25                                  ; d54b0007 80660604
	v_mul_f32_e32 v6, v6, v6                                    ; 100c0d06
	v_fmac_f32_e32 v6, v7, v7                                   ; 560c0f07
	v_fma_f32 v6, s26, -v6, 1.0 clamp                           ; d54b8006 43ca0c1a
	v_mul_f32_e32 v6, v6, v6                                    ; 100c0d06
	v_mul_f32_e32 v6, s27, v6                                   ; 100c0c1b
	v_fmac_f32_e32 v1, s28, v6                                  ; 56020c1c
	v_fmac_f32_e32 v4, s29, v6                                  ; 56080c1d
	v_fmac_f32_e32 v5, s30, v6                                  ; 560a0c1e
	v_add_f32_e32 v0, v0, v6                                    ; 06000d00
	v_fma_f32 v6, s4, v2, -s32                                  ; d54b0006 80820404
	v_fma_f32 v7, s4, v3, -s33                                  ; d54b0007 80860604
	v_mul_f32_e32 v6, v6, v6                                    ; 100c0d06
	v_fmac_f32_e32 v6, v7, v7                                   ; 560c0f07
	v_fma_f32 v6, s34, -v6, 1.0 clamp                           ; d54b8006 43ca0c22
	v_mul_f32_e32 v6, v6, v6                                    ; 100c0d06
	v_mul_f32_e32 v6, s35, v6                                   ; 100c0c23
	v_fmac_f32_e32 v1, s36, v6                                  ; 56020c24
	v_fmac_f32_e32 v4, s37, v6                                  ; 56080c25
	v_fmac_f32_e32 v5, s38, v6                                  ; 560a0c26
	v_add_f32_e32 v0, v0, v6                                    ; 06000d00
	v_fma_f32 v6, s4, v2, -s40                                  ; d54b0006 80a20404
	v_fma_f32 v7, s4, v3, -s41                                  ; d54b0007 80a60604
	v_mul_f32_e32 v6, v6, v6                                    ; 100c0d06
	v_fmac_f32_e32 v6, v7, v7                                   ; 560c0f07
	s_buffer_load_dwordx4 s[8:11], s[0:3], 0xf0                 ; f4280200 fa0000f0
	v_fma_f32 v6, s42, -v6, 1.0 clamp                           ; d54b8006 43ca0c2a
	v_mul_f32_e32 v6, v6, v6                                    ; 100c0d06
	v_mul_f32_e32 v6, s43, v6                                   ; 100c0c2b
	v_fmac_f32_e32 v1, s44, v6                                  ; 56020c2c
	v_fmac_f32_e32 v4, s45, v6                                  ; 56080c2d
	s_buffer_load_dwordx4 s[12:15], s[0:3], 0x100               ; f4280300 fa000100
	v_fmac_f32_e32 v5, s46, v6                                  ; 560a0c2e
	v_add_f32_e32 v0, v0, v6                                    ; 06000d00
	v_fma_f32 v6, s4, v2, -s48                                  ; d54b0006 80c20404
	v_fma_f32 v7, s4, v3, -s49                                  ; d54b0007 80c60604
	v_mul_f32_e32 v6, v6, v6                                    ; 100c0d06
	v_fmac_f32_e32 v6, v7, v7                                   ; 560c0f07
	v_fma_f32 v6, s50, -v6, 1.0 clamp                           ; d54b8006 43ca0c32
	v_mul_f32_e32 v6, v6, v6                                    ; 100c0d06
	s_buffer_load_dwordx4 s[16:19], s[0:3], 0x110               ; f4280400 fa000110
	v_mul_f32_e32 v6, s51, v6                                   ; 100c0c33
	v_fmac_f32_e32 v1, s52, v6                                  ; 56020c34
	v_fmac_f32_e32 v4, s53, v6                                  ; 56080c35
	v_fmac_f32_e32 v5, s54, v6                                  ; 560a0c36
	v_add_f32_e32 v0, v0, v6                                    ; 06000d00
	s_buffer_load_dwordx4 s[20:23], s[0:3], 0x120               ; f4280500 fa000120
	v_fma_f32 v6, s4, v2, -s56                                  ; d54b0006 80e20404
	v_fma_f32 v7, s4, v3, -s57                                  ; d54b0007 80e60604
	v_mul_f32_e32 v6, v6, v6                                    ; 100c0d06
	v_fmac_f32_e32 v6, v7, v7                                   ; 560c0f07
	v_fma_f32 v6, s58, -v6, 1.0 clamp                           ; d54b8006 43ca0c3a
	v_mul_f32_e32 v6, v6, v6                                    ; 100c0d06
	v_mul_f32_e32 v6, s59, v6                                   ; 100c0c3b
	v_fmac_f32_e32 v1, s60, v6                                  ; 56020c3c
	s_buffer_load_dwordx4 s[24:27], s[0:3], 0x130               ; f4280600 fa000130
	v_fmac_f32_e32 v4, s61, v6                                  ; 56080c3d
	v_fmac_f32_e32 v5, s62, v6                                  ; 560a0c3e
	v_add_f32_e32 v0, v0, v6                                    ; 06000d00
	v_fma_f32 v6, s4, v2, -s64                                  ; d54b0006 81020404
	v_fma_f32 v7, s4, v3, -s65                                  ; d54b0007 81060604
	s_buffer_load_dwordx4 s[28:31], s[0:3], 0x140               ; f4280700 fa000140
	v_mul_f32_e32 v6, v6, v6                                    ; 100c0d06
	v_fmac_f32_e32 v6, v7, v7                                   ; 560c0f07
	v_fma_f32 v6, s66, -v6, 1.0 clamp                           ; d54b8006 43ca0c42
	v_mul_f32_e32 v6, v6, v6                                    ; 100c0d06
	v_mul_f32_e32 v6, s67, v6                                   ; 100c0c43
	s_waitcnt lgkmcnt(0)                                        ; bf8cc07f
	v_fmac_f32_e32 v1, s8, v6                                   ; 56020c08
	v_fmac_f32_e32 v4, s9, v6                                   ; 56080c09
	s_buffer_load_dwordx4 s[32:35], s[0:3], 0x150               ; f4280800 fa000150
	v_fmac_f32_e32 v5, s10, v6                                  ; 560a0c0a
	v_add_f32_e32 v0, v0, v6                                    ; 06000d00
	v_fma_f32 v6, s4, v2, -s12                                  ; d54b0006 80320404
	v_fma_f32 v7, s4, v3, -s13                                  ; d54b0007 80360604
	s_buffer_load_dwordx4 s[8:11], s[0:3], 0x160                ; f4280200 fa000160
	v_mul_f32_e32 v6, v6, v6                                    ; 100c0d06
	v_fmac_f32_e32 v6, v7, v7                                   ; 560c0f07
	v_fma_f32 v6, s14, -v6, 1.0 clamp                           ; d54b8006 43ca0c0e
	v_mul_f32_e32 v6, v6, v6                                    ; 100c0d06
	v_mul_f32_e32 v6, s15, v6                                   ; 100c0c0f
	v_fmac_f32_e32 v1, s16, v6                                  ; 56020c10
	v_fmac_f32_e32 v4, s17, v6                                  ; 56080c11
	s_buffer_load_dwordx4 s[12:15], s[0:3], 0x170               ; f4280300 fa000170
	v_fmac_f32_e32 v5, s18, v6                                  ; 560a0c12
	v_add_f32_e32 v0, v0, v6                                    ; 06000d00
	v_fma_f32 v6, s4, v2, -s20                                  ; d54b0006 80520404
	v_fma_f32 v7, s4, v3, -s21                                  ; d54b0007 80560604
	s_buffer_load_dwordx4 s[16:19], s[0:3], 0x180               ; f4280400 fa000180
	v_mul_f32_e32 v6, v6, v6                                    ; 100c0d06
	v_fmac_f32_e32 v6, v7, v7                                   ; 560c0f07
	v_fma_f32 v6, s22, -v6, 1.0 clamp                           ; d54b8006 43ca0c16
	v_mul_f32_e32 v6, v6, v6                                    ; 100c0d06
	v_mul_f32_e32 v6, s23, v6                                   ; 100c0c17
	v_fmac_f32_e32 v1, s24, v6                                  ; 56020c18
	v_fmac_f32_e32 v4, s25, v6                                  ; 56080c19
	s_buffer_load_dwordx4 s[20:23], s[0:3], 0x190               ; f4280500 fa000190
	v_fmac_f32_e32 v5, s26, v6                                  ; 560a0c1a
	v_add_f32_e32 v0, v0, v6                                    ; 06000d00
	v_fma_f32 v6, s4, v2, -s28                                  ; d54b0006 80720404
	v_fma_f32 v7, s4, v3, -s29                                  ; d54b0007 80760604
	s_buffer_load_dwordx4 s[24:27], s[0:3], 0x1a0               ; f4280600 fa0001a0
	v_mul_f32_e32 v6, v6, v6                                    ; 100c0d06
	v_fmac_f32_e32 v6, v7, v7                                   ; 560c0f07
	v_fma_f32 v6, s30, -v6, 1.0 clamp                           ; d54b8006 43ca0c1e
	v_mul_f32_e32 v6, v6, v6                                    ; 100c0d06
	v_mul_f32_e32 v6, s31, v6                                   ; 100c0c1f
	s_waitcnt lgkmcnt(0)                                        ; bf8cc07f
	v_fmac_f32_e32 v1, s32, v6                                  ; 56020c20
	v_fmac_f32_e32 v4, s33, v6                                  ; 56080c21
	s_buffer_load_dwordx4 s[28:31], s[0:3], 0x1b0               ; f4280700 fa0001b0
	v_fmac_f32_e32 v5, s34, v6                                  ; 560a0c22
	v_add_f32_e32 v0, v0, v6                                    ; 06000d00
	v_fma_f32 v6, s4, v2, -s8                                   ; d54b0006 80220404
	v_fma_f32 v7, s4, v3, -s9                                   ; d54b0007 80260604
	s_buffer_load_dwordx4 s[32:35], s[0:3], 0x1c0               ; f4280800 fa0001c0
	v_mul_f32_e32 v6, v6, v6                                    ; 100c0d06
	v_fmac_f32_e32 v6, v7, v7                                   ; 560c0f07
	v_fma_f32 v6, s10, -v6, 1.0 clamp                           ; d54b8006 43ca0c0a
	v_mul_f32_e32 v6, v6, v6                                    ; 100c0d06
	v_mul_f32_e32 v6, s11, v6                                   ; 100c0c0b
	v_fmac_f32_e32 v1, s12, v6                                  ; 56020c0c
	v_fmac_f32_e32 v4, s13, v6                                  ; 56080c0d
	s_buffer_load_dwordx4 s[8:11], s[0:3], 0x1d0                ; f4280200 fa0001d0
	v_fmac_f32_e32 v5, s14, v6                                  ; 560a0c0e
	v_add_f32_e32 v0, v0, v6                                    ; 06000d00
	v_fma_f32 v6, s4, v2, -s16                                  ; d54b0006 80420404
	v_fma_f32 v7, s4, v3, -s17                                  ; d54b0007 80460604
	s_buffer_load_dwordx4 s[12:15], s[0:3], 0x1e0               ; f4280300 fa0001e0
	v_mul_f32_e32 v6, v6, v6                                    ; 100c0d06
	v_fmac_f32_e32 v6, v7, v7                                   ; 560c0f07
	v_fma_f32 v6, s18, -v6, 1.0 clamp                           ; d54b8006 43ca0c12
	v_mul_f32_e32 v6, v6, v6                                    ; 100c0d06
	v_mul_f32_e32 v6, s19, v6                                   ; 100c0c13
	v_fmac_f32_e32 v1, s20, v6                                  ; 56020c14
	v_fmac_f32_e32 v4, s21, v6                                  ; 56080c15
	s_buffer_load_dwordx4 s[16:19], s[0:3], 0x1f0               ; f4280400 fa0001f0
	v_fmac_f32_e32 v5, s22, v6                                  ; 560a0c16
	v_add_f32_e32 v0, v0, v6                                    ; 06000d00
	v_fma_f32 v6, s4, v2, -s24                                  ; d54b0006 80620404
	v_fma_f32 v7, s4, v3, -s25                                  ; d54b0007 80660604
	s_buffer_load_dwordx4 s[20:23], s[0:3], 0x200               ; f4280500 fa000200
	v_mul_f32_e32 v6, v6, v6                                    ; 100c0d06
	v_fmac_f32_e32 v6, v7, v7                                   ; 560c0f07
	v_fma_f32 v6, s26, -v6, 1.0 clamp                           ; d54b8006 43ca0c1a
	v_mul_f32_e32 v6, v6, v6                                    ; 100c0d06
	v_mul_f32_e32 v6, s27, v6                                   ; 100c0c1b
	s_waitcnt lgkmcnt(0)                                        ; bf8cc07f
	v_fmac_f32_e32 v1, s28, v6                                  ; 56020c1c
	v_fmac_f32_e32 v4, s29, v6                                  ; 56080c1d
	s_buffer_load_dwordx4 s[24:27], s[0:3], 0x210               ; f4280600 fa000210
	v_fmac_f32_e32 v5, s30, v6                                  ; 560a0c1e
	v_add_f32_e32 v0, v0, v6                                    ; 06000d00
	v_fma_f32 v6, s4, v2, -s32                                  ; d54b0006 80820404
	v_fma_f32 v7, s4, v3, -s33                                  ; d54b0007 80860604
	s_buffer_load_dwordx4 s[28:31], s[0:3], 0x220               ; f4280700 fa000220
	v_mul_f32_e32 v6, v6, v6                                    ; 100c0d06
	v_fmac_f32_e32 v6, v7, v7                                   ; 560c0f07
	v_fma_f32 v6, s34, -v6, 1.0 clamp                           ; d54b8006 43ca0c22
	v_mul_f32_e32 v6, v6, v6                                    ; 100c0d06
	v_mul_f32_e32 v6, s35, v6                                   ; 100c0c23
	v_fmac_f32_e32 v1, s8, v6                                   ; 56020c08
	v_fmac_f32_e32 v4, s9, v6                                   ; 56080c09
	s_buffer_load_dwordx4 s[32:35], s[0:3], 0x230               ; f4280800 fa000230
	v_fmac_f32_e32 v5, s10, v6                                  ; 560a0c0a
	v_add_f32_e32 v0, v0, v6                                    ; 06000d00
	v_fma_f32 v6, s4, v2, -s12                                  ; d54b0006 80320404
	v_fma_f32 v7, s4, v3, -s13                                  ; d54b0007 80360604
	s_buffer_load_dwordx4 s[8:11], s[0:3], 0x240                ; f4280200 fa000240
	v_mul_f32_e32 v6, v6, v6                                    ; 100c0d06
	v_fmac_f32_e32 v6, v7, v7                                   ; 560c0f07
	v_fma_f32 v6, s14, -v6, 1.0 clamp                           ; d54b8006 43ca0c0e
	v_mul_f32_e32 v6, v6, v6                                    ; 100c0d06
	v_mul_f32_e32 v6, s15, v6                                   ; 100c0c0f
	v_fmac_f32_e32 v1, s16, v6                                  ; 56020c10
	v_fmac_f32_e32 v4, s17, v6                                  ; 56080c11
	s_buffer_load_dwordx4 s[12:15], s[0:3], 0x250               ; f4280300 fa000250
	v_fmac_f32_e32 v5, s18, v6                                  ; 560a0c12
	v_add_f32_e32 v0, v0, v6                                    ; 06000d00
	v_fma_f32 v6, s4, v2, -s20                                  ; d54b0006 80520404
	v_fma_f32 v7, s4, v3, -s21                                  ; d54b0007 80560604
	s_buffer_load_dwordx4 s[16:19], s[0:3], 0x260               ; f4280400 fa000260
	v_mul_f32_e32 v6, v6, v6                                    ; 100c0d06
	v_fmac_f32_e32 v6, v7, v7                                   ; 560c0f07
	v_fma_f32 v6, s22, -v6, 1.0 clamp                           ; d54b8006 43ca0c16
	v_mul_f32_e32 v6, v6, v6                                    ; 100c0d06
	v_mul_f32_e32 v6, s23, v6                                   ; 100c0c17
	s_waitcnt lgkmcnt(0)                                        ; bf8cc07f
	v_fmac_f32_e32 v1, s24, v6                                  ; 56020c18
	v_fmac_f32_e32 v4, s25, v6                                  ; 56080c19
	s_buffer_load_dwordx4 s[20:23], s[0:3], 0x270               ; f4280500 fa000270
	v_fmac_f32_e32 v5, s26, v6                                  ; 560a0c1a
	v_add_f32_e32 v0, v0, v6                                    ; 06000d00
	v_fma_f32 v6, s4, v2, -s28                                  ; d54b0006 80720404
	v_fma_f32 v7, s4, v3, -s29                                  ; d54b0007 80760604
	s_buffer_load_dwordx4 s[24:27], s[0:3], 0x280               ; f4280600 fa000280
	v_mul_f32_e32 v6, v6, v6                                    ; 100c0d06
	v_fmac_f32_e32 v6, v7, v7                                   ; 560c0f07
	v_fma_f32 v6, s30, -v6, 1.0 clamp                           ; d54b8006 43ca0c1e
	v_mul_f32_e32 v6, v6, v6                                    ; 100c0d06
	v_mul_f32_e32 v6, s31, v6                                   ; 100c0c1f
	v_fmac_f32_e32 v1, s32, v6                                  ; 56020c20
	v_fmac_f32_e32 v4, s33, v6                                  ; 56080c21
	s_buffer_load_dwordx4 s[28:31], s[0:3], 0x290               ; f4280700 fa000290
	v_fmac_f32_e32 v5, s34, v6                                  ; 560a0c22
	v_add_f32_e32 v0, v0, v6                                    ; 06000d00
	v_fma_f32 v6, s4, v2, -s8                                   ; d54b0006 80220404
	v_fma_f32 v7, s4, v3, -s9                                   ; d54b0007 80260604
	s_buffer_load_dwordx4 s[32:35], s[0:3], 0x2a0               ; f4280800 fa0002a0
	v_mul_f32_e32 v6, v6, v6                                    ; 100c0d06
	v_fmac_f32_e32 v6, v7, v7                                   ; 560c0f07
	v_fma_f32 v6, s10, -v6, 1.0 clamp                           ; d54b8006 43ca0c0a
	v_mul_f32_e32 v6, v6, v6                                    ; 100c0d06
	v_mul_f32_e32 v6, s11, v6                                   ; 100c0c0b
	v_fmac_f32_e32 v1, s12, v6                                  ; 56020c0c
	v_fmac_f32_e32 v4, s13, v6                                  ; 56080c0d
	s_buffer_load_dwordx4 s[8:11], s[0:3], 0x2b0                ; f4280200 fa0002b0
	v_fmac_f32_e32 v5, s14, v6                                  ; 560a0c0e
	v_add_f32_e32 v0, v0, v6                                    ; 06000d00
	v_fma_f32 v6, s4, v2, -s16                                  ; d54b0006 80420404
	v_fma_f32 v7, s4, v3, -s17                                  ; d54b0007 80460604
	s_buffer_load_dwordx4 s[12:15], s[0:3], 0x2c0               ; f4280300 fa0002c0
	v_mul_f32_e32 v6, v6, v6                                    ; 100c0d06
	v_fmac_f32_e32 v6, v7, v7                                   ; 560c0f07
	v_fma_f32 v6, s18, -v6, 1.0 clamp                           ; d54b8006 43ca0c12
	v_mul_f32_e32 v6, v6, v6                                    ; 100c0d06
	v_mul_f32_e32 v6, s19, v6                                   ; 100c0c13
	s_waitcnt lgkmcnt(0)                                        ; bf8cc07f
	v_fmac_f32_e32 v1, s20, v6                                  ; 56020c14
	v_fmac_f32_e32 v4, s21, v6                                  ; 56080c15
	s_buffer_load_dwordx4 s[16:19], s[0:3], 0x2d0               ; f4280400 fa0002d0
	v_fmac_f32_e32 v5, s22, v6                                  ; 560a0c16
	v_add_f32_e32 v0, v0, v6                                    ; 06000d00
	v_fma_f32 v6, s4, v2, -s24                                  ; d54b0006 80620404
	v_fma_f32 v7, s4, v3, -s25                                  ; d54b0007 80660604
	s_buffer_load_dwordx4 s[20:23], s[0:3], 0x2e0               ; f4280500 fa0002e0
	v_mul_f32_e32 v6, v6, v6                                    ; 100c0d06
	v_fmac_f32_e32 v6, v7, v7                                   ; 560c0f07
	v_fma_f32 v6, s26, -v6, 1.0 clamp                           ; d54b8006 43ca0c1a
	v_mul_f32_e32 v6, v6, v6                                    ; 100c0d06
	v_mul_f32_e32 v6, s27, v6                                   ; 100c0c1b
	v_fmac_f32_e32 v1, s28, v6                                  ; 56020c1c
	v_fmac_f32_e32 v4, s29, v6                                  ; 56080c1d
	s_buffer_load_dwordx4 s[24:27], s[0:3], 0x2f0               ; f4280600 fa0002f0
	v_fmac_f32_e32 v5, s30, v6                                  ; 560a0c1e
	v_add_f32_e32 v0, v0, v6                                    ; 06000d00
	v_fma_f32 v6, s4, v2, -s32                                  ; d54b0006 80820404
	v_fma_f32 v7, s4, v3, -s33                                  ; d54b0007 80860604
	s_buffer_load_dwordx4 s[28:31], s[0:3], 0x300               ; f4280700 fa000300
	v_mul_f32_e32 v6, v6, v6                                    ; 100c0d06
	v_fmac_f32_e32 v6, v7, v7                                   ; 560c0f07
	v_fma_f32 v6, s34, -v6, 1.0 clamp                           ; d54b8006 43ca0c22
	v_mul_f32_e32 v6, v6, v6                                    ; 100c0d06
	v_mul_f32_e32 v6, s35, v6                                   ; 100c0c23
	v_fmac_f32_e32 v1, s8, v6                                   ; 56020c08
	v_fmac_f32_e32 v4, s9, v6                                   ; 56080c09
	s_buffer_load_dwordx4 s[32:35], s[0:3], 0x310               ; f4280800 fa000310
	v_fmac_f32_e32 v5, s10, v6                                  ; 560a0c0a
	v_add_f32_e32 v0, v0, v6                                    ; 06000d00
	v_fma_f32 v6, s4, v2, -s12                                  ; d54b0006 80320404
	v_fma_f32 v7, s4, v3, -s13                                  ; d54b0007 80360604
	s_buffer_load_dwordx4 s[8:11], s[0:3], 0x320                ; f4280200 fa000320
	v_mul_f32_e32 v6, v6, v6                                    ; 100c0d06
	v_fmac_f32_e32 v6, v7, v7                                   ; 560c0f07
	v_fma_f32 v6, s14, -v6, 1.0 clamp                           ; d54b8006 43ca0c0e
	v_mul_f32_e32 v6, v6, v6                                    ; 100c0d06
	v_mul_f32_e32 v6, s15, v6                                   ; 100c0c0f
	s_waitcnt lgkmcnt(0)                                        ; bf8cc07f
	v_fmac_f32_e32 v1, s16, v6                                  ; 56020c10
	v_fmac_f32_e32 v4, s17, v6                                  ; 56080c11
	s_buffer_load_dwordx4 s[12:15], s[0:3], 0x330               ; f4280300 fa000330
	v_fmac_f32_e32 v5, s18, v6                                  ; 560a0c12
	v_add_f32_e32 v0, v0, v6                                    ; 06000d00
	v_fma_f32 v6, s4, v2, -s20                                  ; d54b0006 80520404
	v_fma_f32 v7, s4, v3, -s21                                  ; d54b0007 80560604
	s_buffer_load_dwordx4 s[16:19], s[0:3], 0x340               ; f4280400 fa000340
	v_mul_f32_e32 v6, v6, v6                                    ; 100c0d06
	v_fmac_f32_e32 v6, v7, v7                                   ; 560c0f07
	v_fma_f32 v6, s22, -v6, 1.0 clamp                           ; d54b8006 43ca0c16
	v_mul_f32_e32 v6, v6, v6                                    ; 100c0d06
	v_mul_f32_e32 v6, s23, v6                                   ; 100c0c17
	v_fmac_f32_e32 v1, s24, v6                                  ; 56020c18
	v_fmac_f32_e32 v4, s25, v6                                  ; 56080c19
	s_buffer_load_dwordx4 s[20:23], s[0:3], 0x350               ; f4280500 fa000350
	v_fmac_f32_e32 v5, s26, v6                                  ; 560a0c1a
	v_add_f32_e32 v0, v0, v6                                    ; 06000d00
	v_fma_f32 v6, s4, v2, -s28                                  ; d54b0006 80720404
	v_fma_f32 v7, s4, v3, -s29                                  ; d54b0007 80760604
	s_buffer_load_dwordx4 s[24:27], s[0:3], 0x360               ; f4280600 fa000360
	v_mul_f32_e32 v6, v6, v6                                    ; 100c0d06
	v_fmac_f32_e32 v6, v7, v7                                   ; 560c0f07
	v_fma_f32 v6, s30, -v6, 1.0 clamp                           ; d54b8006 43ca0c1e
	v_mul_f32_e32 v6, v6, v6                                    ; 100c0d06
	v_mul_f32_e32 v6, s31, v6                                   ; 100c0c1f
	v_fmac_f32_e32 v1, s32, v6                                  ; 56020c20
	v_fmac_f32_e32 v4, s33, v6                                  ; 56080c21
	s_buffer_load_dwordx4 s[28:31], s[0:3], 0x370               ; f4280700 fa000370
	v_fmac_f32_e32 v5, s34, v6                                  ; 560a0c22
	v_add_f32_e32 v0, v0, v6                                    ; 06000d00
	v_fma_f32 v6, s4, v2, -s8                                   ; d54b0006 80220404
	v_fma_f32 v7, s4, v3, -s9                                   ; d54b0007 80260604
	s_buffer_load_dwordx4 s[32:35], s[0:3], 0x380               ; f4280800 fa000380
	v_mul_f32_e32 v6, v6, v6                                    ; 100c0d06
	v_fmac_f32_e32 v6, v7, v7                                   ; 560c0f07
	v_fma_f32 v6, s10, -v6, 1.0 clamp                           ; d54b8006 43ca0c0a
	v_mul_f32_e32 v6, v6, v6                                    ; 100c0d06
	v_mul_f32_e32 v6, s11, v6                                   ; 100c0c0b
	s_waitcnt lgkmcnt(0)                                        ; bf8cc07f
	v_fmac_f32_e32 v1, s12, v6                                  ; 56020c0c
	v_fmac_f32_e32 v4, s13, v6                                  ; 56080c0d
	s_buffer_load_dwordx4 s[8:11], s[0:3], 0x390                ; f4280200 fa000390
	v_fmac_f32_e32 v5, s14, v6                                  ; 560a0c0e
	v_add_f32_e32 v0, v0, v6                                    ; 06000d00
	v_fma_f32 v6, s4, v2, -s16                                  ; d54b0006 80420404
	v_fma_f32 v7, s4, v3, -s17                                  ; d54b0007 80460604
	s_buffer_load_dwordx4 s[12:15], s[0:3], 0x3a0               ; f4280300 fa0003a0
	v_mul_f32_e32 v6, v6, v6                                    ; 100c0d06
	v_fmac_f32_e32 v6, v7, v7                                   ; 560c0f07
	v_fma_f32 v6, s18, -v6, 1.0 clamp                           ; d54b8006 43ca0c12
	v_mul_f32_e32 v6, v6, v6                                    ; 100c0d06
	v_mul_f32_e32 v6, s19, v6                                   ; 100c0c13
	v_fmac_f32_e32 v1, s20, v6                                  ; 56020c14
	v_fmac_f32_e32 v4, s21, v6                                  ; 56080c15
	s_buffer_load_dwordx4 s[16:19], s[0:3], 0x3b0               ; f4280400 fa0003b0
	v_fmac_f32_e32 v5, s22, v6                                  ; 560a0c16
	v_add_f32_e32 v0, v0, v6                                    ; 06000d00
	v_fma_f32 v6, s4, v2, -s24                                  ; d54b0006 80620404
	v_fma_f32 v7, s4, v3, -s25                                  ; d54b0007 80660604
	s_buffer_load_dwordx4 s[20:23], s[0:3], 0x3c0               ; f4280500 fa0003c0
	v_mul_f32_e32 v6, v6, v6                                    ; 100c0d06
	v_fmac_f32_e32 v6, v7, v7                                   ; 560c0f07
	v_fma_f32 v6, s26, -v6, 1.0 clamp                           ; d54b8006 43ca0c1a
	v_mul_f32_e32 v6, v6, v6                                    ; 100c0d06
	v_mul_f32_e32 v6, s27, v6                                   ; 100c0c1b
	v_fmac_f32_e32 v1, s28, v6                                  ; 56020c1c
	v_fmac_f32_e32 v4, s29, v6                                  ; 56080c1d
	s_buffer_load_dwordx4 s[24:27], s[0:3], 0x3d0               ; f4280600 fa0003d0
	v_fmac_f32_e32 v5, s30, v6                                  ; 560a0c1e
	v_add_f32_e32 v0, v0, v6                                    ; 06000d00
	v_fma_f32 v6, s4, v2, -s32                                  ; d54b0006 80820404
	v_fma_f32 v7, s4, v3, -s33                                  ; d54b0007 80860604
	s_buffer_load_dwordx4 s[28:31], s[0:3], 0x3e0               ; f4280700 fa0003e0
	v_mul_f32_e32 v6, v6, v6                                    ; 100c0d06
	v_fmac_f32_e32 v6, v7, v7                                   ; 560c0f07
	v_fma_f32 v6, s34, -v6, 1.0 clamp                           ; d54b8006 43ca0c22
	v_mul_f32_e32 v6, v6, v6                                    ; 100c0d06
	v_mul_f32_e32 v6, s35, v6                                   ; 100c0c23
	s_waitcnt lgkmcnt(0)                                        ; bf8cc07f
	v_fmac_f32_e32 v1, s8, v6                                   ; 56020c08
	v_fmac_f32_e32 v4, s9, v6                                   ; 56080c09
	s_buffer_load_dwordx4 s[32:35], s[0:3], 0x3f0               ; f4280800 fa0003f0
	v_fmac_f32_e32 v5, s10, v6                                  ; 560a0c0a
	v_add_f32_e32 v0, v0, v6                                    ; 06000d00
	v_fma_f32 v6, s4, v2, -s12                                  ; d54b0006 80320404
	v_fma_f32 v7, s4, v3, -s13                                  ; d54b0007 80360604
	s_buffer_load_dwordx4 s[8:11], s[0:3], 0x400                ; f4280200 fa000400
	v_mul_f32_e32 v6, v6, v6                                    ; 100c0d06
	v_fmac_f32_e32 v6, v7, v7                                   ; 560c0f07
	v_fma_f32 v6, s14, -v6, 1.0 clamp                           ; d54b8006 43ca0c0e
	v_mul_f32_e32 v6, v6, v6                                    ; 100c0d06
	v_mul_f32_e32 v6, s15, v6                                   ; 100c0c0f
	v_fmac_f32_e32 v1, s16, v6                                  ; 56020c10
	v_fmac_f32_e32 v4, s17, v6                                  ; 56080c11
	s_buffer_load_dwordx4 s[12:15], s[0:3], 0x410               ; f4280300 fa000410
	v_fmac_f32_e32 v5, s18, v6                                  ; 560a0c12
	v_add_f32_e32 v0, v0, v6                                    ; 06000d00
	v_fma_f32 v6, s4, v2, -s20                                  ; d54b0006 80520404
	v_fma_f32 v7, s4, v3, -s21                                  ; d54b0007 80560604
	s_buffer_load_dwordx4 s[16:19], s[0:3], 0x420               ; f4280400 fa000420
	v_mul_f32_e32 v6, v6, v6                                    ; 100c0d06
	v_fmac_f32_e32 v6, v7, v7                                   ; 560c0f07
	v_fma_f32 v6, s22, -v6, 1.0 clamp                           ; d54b8006 43ca0c16
	v_mul_f32_e32 v6, v6, v6                                    ; 100c0d06
	v_mul_f32_e32 v6, s23, v6                                   ; 100c0c17
	v_fmac_f32_e32 v1, s24, v6                                  ; 56020c18
	v_fmac_f32_e32 v4, s25, v6                                  ; 56080c19
	s_buffer_load_dwordx4 s[20:23], s[0:3], 0x430               ; f4280500 fa000430
	v_fmac_f32_e32 v5, s26, v6                                  ; 560a0c1a
	v_add_f32_e32 v0, v0, v6                                    ; 06000d00
	v_fma_f32 v6, s4, v2, -s28                                  ; d54b0006 80720404
	v_fma_f32 v7, s4, v3, -s29                                  ; d54b0007 80760604
	s_buffer_load_dwordx4 s[24:27], s[0:3], 0x440               ; f4280600 fa000440
	v_mul_f32_e32 v6, v6, v6                                    ; 100c0d06
	v_fmac_f32_e32 v6, v7, v7                                   ; 560c0f07
	v_fma_f32 v6, s30, -v6, 1.0 clamp                           ; d54b8006 43ca0c1e
	v_mul_f32_e32 v6, v6, v6                                    ; 100c0d06
	v_mul_f32_e32 v6, s31, v6                                   ; 100c0c1f
	s_waitcnt lgkmcnt(0)                                        ; bf8cc07f
	v_fmac_f32_e32 v1, s32, v6                                  ; 56020c20
	v_fmac_f32_e32 v4, s33, v6                                  ; 56080c21
	s_buffer_load_dwordx4 s[28:31], s[0:3], 0x450               ; f4280700 fa000450
	v_fmac_f32_e32 v5, s34, v6                                  ; 560a0c22
	v_add_f32_e32 v0, v0, v6                                    ; 06000d00
	v_fma_f32 v6, s4, v2, -s8                                   ; d54b0006 80220404
	v_fma_f32 v7, s4, v3, -s9                                   ; d54b0007 80260604
	s_buffer_load_dwordx4 s[32:35], s[0:3], 0x460               ; f4280800 fa000460
	v_mul_f32_e32 v6, v6, v6                                    ; 100c0d06
	v_fmac_f32_e32 v6, v7, v7                                   ; 560c0f07
	v_fma_f32 v6, s10, -v6, 1.0 clamp                           ; d54b8006 43ca0c0a
	v_mul_f32_e32 v6, v6, v6                                    ; 100c0d06
	v_mul_f32_e32 v6, s11, v6                                   ; 100c0c0b
	v_fmac_f32_e32 v1, s12, v6                                  ; 56020c0c
	v_fmac_f32_e32 v4, s13, v6                                  ; 56080c0d
	s_buffer_load_dwordx4 s[8:11], s[0:3], 0x470                ; f4280200 fa000470
	v_fmac_f32_e32 v5, s14, v6                                  ; 560a0c0e
	v_add_f32_e32 v0, v0, v6                                    ; 06000d00
	v_fma_f32 v6, s4, v2, -s16                                  ; d54b0006 80420404
	v_fma_f32 v7, s4, v3, -s17                                  ; d54b0007 80460604
	s_buffer_load_dwordx4 s[12:15], s[0:3], 0x480               ; f4280300 fa000480
	v_mul_f32_e32 v6, v6, v6                                    ; 100c0d06
	v_fmac_f32_e32 v6, v7, v7                                   ; 560c0f07
	v_fma_f32 v6, s18, -v6, 1.0 clamp                           ; d54b8006 43ca0c12
	v_mul_f32_e32 v6, v6, v6                                    ; 100c0d06
	v_mul_f32_e32 v6, s19, v6                                   ; 100c0c13
	v_fmac_f32_e32 v1, s20, v6                                  ; 56020c14
	v_fmac_f32_e32 v4, s21, v6                                  ; 56080c15
	s_buffer_load_dwordx4 s[16:19], s[0:3], 0x490               ; f4280400 fa000490
	v_fmac_f32_e32 v5, s22, v6                                  ; 560a0c16
	v_add_f32_e32 v0, v0, v6                                    ; 06000d00
	v_fma_f32 v6, s4, v2, -s24                                  ; d54b0006 80620404
	v_fma_f32 v7, s4, v3, -s25                                  ; d54b0007 80660604
	s_buffer_load_dwordx4 s[20:23], s[0:3], 0x4a0               ; f4280500 fa0004a0
	v_mul_f32_e32 v6, v6, v6                                    ; 100c0d06
	v_fmac_f32_e32 v6, v7, v7                                   ; 560c0f07
	v_fma_f32 v6, s26, -v6, 1.0 clamp                           ; d54b8006 43ca0c1a
	v_mul_f32_e32 v6, v6, v6                                    ; 100c0d06
	v_mul_f32_e32 v6, s27, v6                                   ; 100c0c1b
	s_waitcnt lgkmcnt(0)                                        ; bf8cc07f
	v_fmac_f32_e32 v1, s28, v6                                  ; 56020c1c
	v_fmac_f32_e32 v4, s29, v6                                  ; 56080c1d
	s_buffer_load_dwordx4 s[24:27], s[0:3], 0x4b0               ; f4280600 fa0004b0
	v_fmac_f32_e32 v5, s30, v6                                  ; 560a0c1e
	v_add_f32_e32 v0, v0, v6                                    ; 06000d00
	v_fma_f32 v6, s4, v2, -s32                                  ; d54b0006 80820404
	v_fma_f32 v7, s4, v3, -s33                                  ; d54b0007 80860604
	s_buffer_load_dwordx4 s[28:31], s[0:3], 0x4c0               ; f4280700 fa0004c0
	v_mul_f32_e32 v6, v6, v6                                    ; 100c0d06
	v_fmac_f32_e32 v6, v7, v7                                   ; 560c0f07
	v_fma_f32 v6, s34, -v6, 1.0 clamp                           ; d54b8006 43ca0c22
	v_mul_f32_e32 v6, v6, v6                                    ; 100c0d06
	v_mul_f32_e32 v6, s35, v6                                   ; 100c0c23
	v_fmac_f32_e32 v1, s8, v6                                   ; 56020c08
	v_fmac_f32_e32 v4, s9, v6                                   ; 56080c09
	s_buffer_load_dwordx4 s[32:35], s[0:3], 0x4d0               ; f4280800 fa0004d0
	v_fmac_f32_e32 v5, s10, v6                                  ; 560a0c0a
	v_add_f32_e32 v0, v0, v6                                    ; 06000d00
	v_fma_f32 v6, s4, v2, -s12                                  ; d54b0006 80320404
	v_fma_f32 v7, s4, v3, -s13                                  ; d54b0007 80360604
	s_buffer_load_dwordx4 s[8:11], s[0:3], 0x4e0                ; f4280200 fa0004e0
	v_mul_f32_e32 v6, v6, v6                                    ; 100c0d06
	v_fmac_f32_e32 v6, v7, v7                                   ; 560c0f07
	v_fma_f32 v6, s14, -v6, 1.0 clamp                           ; d54b8006 43ca0c0e
	v_mul_f32_e32 v6, v6, v6                                    ; 100c0d06
	v_mul_f32_e32 v6, s15, v6                                   ; 100c0c0f
	v_fmac_f32_e32 v1, s16, v6                                  ; 56020c10
	v_fmac_f32_e32 v4, s17, v6                                  ; 56080c11
	s_buffer_load_dwordx4 s[12:15], s[0:3], 0x4f0               ; f4280300 fa0004f0
	v_fmac_f32_e32 v5, s18, v6                                  ; 560a0c12
	v_add_f32_e32 v0, v0, v6                                    ; 06000d00
	v_fma_f32 v6, s4, v2, -s20                                  ; d54b0006 80520404
	v_fma_f32 v7, s4, v3, -s21                                  ; d54b0007 80560604
	s_buffer_load_dwordx4 s[16:19], s[0:3], 0x500               ; f4280400 fa000500
	v_mul_f32_e32 v6, v6, v6                                    ; 100c0d06
	v_fmac_f32_e32 v6, v7, v7                                   ; 560c0f07
	v_fma_f32 v6, s22, -v6, 1.0 clamp                           ; d54b8006 43ca0c16
	v_mul_f32_e32 v6, v6, v6                                    ; 100c0d06
	v_mul_f32_e32 v6, s23, v6                                   ; 100c0c17
	s_waitcnt lgkmcnt(0)                                        ; bf8cc07f
	v_fmac_f32_e32 v1, s24, v6                                  ; 56020c18
	v_fmac_f32_e32 v4, s25, v6                                  ; 56080c19
	s_buffer_load_dwordx4 s[20:23], s[0:3], 0x510               ; f4280500 fa000510
	v_fmac_f32_e32 v5, s26, v6                                  ; 560a0c1a
	v_add_f32_e32 v0, v0, v6                                    ; 06000d00
	v_fma_f32 v6, s4, v2, -s28                                  ; d54b0006 80720404
	v_fma_f32 v7, s4, v3, -s29                                  ; d54b0007 80760604
	s_buffer_load_dwordx4 s[24:27], s[0:3], 0x520               ; f4280600 fa000520
	v_mul_f32_e32 v6, v6, v6                                    ; 100c0d06
	v_fmac_f32_e32 v6, v7, v7                                   ; 560c0f07
	v_fma_f32 v6, s30, -v6, 1.0 clamp                           ; d54b8006 43ca0c1e
	v_mul_f32_e32 v6, v6, v6                                    ; 100c0d06
	v_mul_f32_e32 v6, s31, v6                                   ; 100c0c1f
	v_fmac_f32_e32 v1, s32, v6                                  ; 56020c20
	v_fmac_f32_e32 v4, s33, v6                                  ; 56080c21
	s_buffer_load_dwordx4 s[28:31], s[0:3], 0x530               ; f4280700 fa000530
	v_fmac_f32_e32 v5, s34, v6                                  ; 560a0c22
	v_add_f32_e32 v0, v0, v6                                    ; 06000d00
	v_fma_f32 v6, s4, v2, -s8                                   ; d54b0006 80220404
	v_fma_f32 v7, s4, v3, -s9                                   ; d54b0007 80260604
	s_buffer_load_dwordx4 s[32:35], s[0:3], 0x540               ; f4280800 fa000540
	v_mul_f32_e32 v6, v6, v6                                    ; 100c0d06
	v_fmac_f32_e32 v6, v7, v7                                   ; 560c0f07
	v_fma_f32 v6, s10, -v6, 1.0 clamp                           ; d54b8006 43ca0c0a
	v_mul_f32_e32 v6, v6, v6                                    ; 100c0d06
	v_mul_f32_e32 v6, s11, v6                                   ; 100c0c0b
	v_fmac_f32_e32 v1, s12, v6                                  ; 56020c0c
	v_fmac_f32_e32 v4, s13, v6                                  ; 56080c0d
	s_buffer_load_dwordx4 s[8:11], s[0:3], 0x550                ; f4280200 fa000550
	v_fmac_f32_e32 v5, s14, v6                                  ; 560a0c0e
	v_add_f32_e32 v0, v0, v6                                    ; 06000d00
	v_fma_f32 v6, s4, v2, -s16                                  ; d54b0006 80420404
	v_fma_f32 v7, s4, v3, -s17                                  ; d54b0007 80460604
	s_buffer_load_dwordx4 s[12:15], s[0:3], 0x560               ; f4280300 fa000560
	v_mul_f32_e32 v6, v6, v6                                    ; 100c0d06
	v_fmac_f32_e32 v6, v7, v7                                   ; 560c0f07
	v_fma_f32 v6, s18, -v6, 1.0 clamp                           ; d54b8006 43ca0c12
	v_mul_f32_e32 v6, v6, v6                                    ; 100c0d06
	v_mul_f32_e32 v6, s19, v6                                   ; 100c0c13
	s_waitcnt lgkmcnt(0)                                        ; bf8cc07f
	v_fmac_f32_e32 v1, s20, v6                                  ; 56020c14
	v_fmac_f32_e32 v4, s21, v6                                  ; 56080c15
	s_buffer_load_dwordx4 s[16:19], s[0:3], 0x570               ; f4280400 fa000570
	v_fmac_f32_e32 v5, s22, v6                                  ; 560a0c16
	v_add_f32_e32 v0, v0, v6                                    ; 06000d00
	v_fma_f32 v6, s4, v2, -s24                                  ; d54b0006 80620404
	v_fma_f32 v7, s4, v3, -s25                                  ; d54b0007 80660604
	s_buffer_load_dwordx4 s[20:23], s[0:3], 0x580               ; f4280500 fa000580
	v_mul_f32_e32 v6, v6, v6                                    ; 100c0d06
	v_fmac_f32_e32 v6, v7, v7                                   ; 560c0f07
	v_fma_f32 v6, s26, -v6, 1.0 clamp                           ; d54b8006 43ca0c1a
	v_mul_f32_e32 v6, v6, v6                                    ; 100c0d06
	v_mul_f32_e32 v6, s27, v6                                   ; 100c0c1b
	v_fmac_f32_e32 v1, s28, v6                                  ; 56020c1c
	v_fmac_f32_e32 v4, s29, v6                                  ; 56080c1d
	s_buffer_load_dwordx4 s[24:27], s[0:3], 0x590               ; f4280600 fa000590
	v_fmac_f32_e32 v5, s30, v6                                  ; 560a0c1e
	v_add_f32_e32 v0, v0, v6                                    ; 06000d00
	v_fma_f32 v6, s4, v2, -s32                                  ; d54b0006 80820404
	v_fma_f32 v7, s4, v3, -s33                                  ; d54b0007 80860604
	s_buffer_load_dwordx4 s[28:31], s[0:3], 0x5a0               ; f4280700 fa0005a0
	v_mul_f32_e32 v6, v6, v6                                    ; 100c0d06
	v_fmac_f32_e32 v6, v7, v7                                   ; 560c0f07
	v_fma_f32 v6, s34, -v6, 1.0 clamp                           ; d54b8006 43ca0c22
	v_mul_f32_e32 v6, v6, v6                                    ; 100c0d06
	v_mul_f32_e32 v6, s35, v6                                   ; 100c0c23
	v_fmac_f32_e32 v1, s8, v6                                   ; 56020c08
	v_fmac_f32_e32 v4, s9, v6                                   ; 56080c09
	s_buffer_load_dwordx4 s[32:35], s[0:3], 0x5b0               ; f4280800 fa0005b0
	v_fmac_f32_e32 v5, s10, v6                                  ; 560a0c0a
	v_add_f32_e32 v0, v0, v6                                    ; 06000d00
	v_fma_f32 v6, s4, v2, -s12                                  ; d54b0006 80320404
	v_fma_f32 v7, s4, v3, -s13                                  ; d54b0007 80360604
	s_buffer_load_dwordx4 s[8:11], s[0:3], 0x5c0                ; f4280200 fa0005c0
	v_mul_f32_e32 v6, v6, v6                                    ; 100c0d06
	v_fmac_f32_e32 v6, v7, v7                                   ; 560c0f07
	v_fma_f32 v6, s14, -v6, 1.0 clamp                           ; d54b8006 43ca0c0e
	v_mul_f32_e32 v6, v6, v6                                    ; 100c0d06
	v_mul_f32_e32 v6, s15, v6                                   ; 100c0c0f
	s_waitcnt lgkmcnt(0)                                        ; bf8cc07f
	v_fmac_f32_e32 v1, s16, v6                                  ; 56020c10
	v_fmac_f32_e32 v4, s17, v6                                  ; 56080c11
	s_buffer_load_dwordx4 s[12:15], s[0:3], 0x5d0               ; f4280300 fa0005d0
	v_fmac_f32_e32 v5, s18, v6                                  ; 560a0c12
	v_add_f32_e32 v0, v0, v6                                    ; 06000d00
	v_fma_f32 v6, s4, v2, -s20                                  ; d54b0006 80520404
	v_fma_f32 v7, s4, v3, -s21                                  ; d54b0007 80560604
	s_buffer_load_dwordx4 s[16:19], s[0:3], 0x5e0               ; f4280400 fa0005e0
	v_mul_f32_e32 v6, v6, v6                                    ; 100c0d06
	v_fmac_f32_e32 v6, v7, v7                                   ; 560c0f07
	v_fma_f32 v6, s22, -v6, 1.0 clamp                           ; d54b8006 43ca0c16
	v_mul_f32_e32 v6, v6, v6                                    ; 100c0d06
	v_mul_f32_e32 v6, s23, v6                                   ; 100c0c17
	v_fmac_f32_e32 v1, s24, v6                                  ; 56020c18
	v_fmac_f32_e32 v4, s25, v6                                  ; 56080c19
	s_buffer_load_dwordx4 s[20:23], s[0:3], 0x5f0               ; f4280500 fa0005f0
	v_fmac_f32_e32 v5, s26, v6                                  ; 560a0c1a
	v_add_f32_e32 v0, v0, v6                                    ; 06000d00
	v_fma_f32 v6, s4, v2, -s28                                  ; d54b0006 80720404
	v_fma_f32 v7, s4, v3, -s29                                  ; d54b0007 80760604
	s_buffer_load_dwordx4 s[24:27], s[0:3], 0x600               ; f4280600 fa000600
	v_mul_f32_e32 v6, v6, v6                                    ; 100c0d06
	v_fmac_f32_e32 v6, v7, v7                                   ; 560c0f07
	v_fma_f32 v6, s30, -v6, 1.0 clamp                           ; d54b8006 43ca0c1e
	v_mul_f32_e32 v6, v6, v6                                    ; 100c0d06
	v_mul_f32_e32 v6, s31, v6                                   ; 100c0c1f
	v_fmac_f32_e32 v1, s32, v6                                  ; 56020c20
	v_fmac_f32_e32 v4, s33, v6                                  ; 56080c21
	s_buffer_load_dwordx4 s[28:31], s[0:3], 0x610               ; f4280700 fa000610
	v_fmac_f32_e32 v5, s34, v6                                  ; 560a0c22
	v_add_f32_e32 v0, v0, v6                                    ; 06000d00
	v_fma_f32 v6, s4, v2, -s8                                   ; d54b0006 80220404
	v_fma_f32 v7, s4, v3, -s9                                   ; d54b0007 80260604
	s_buffer_load_dwordx4 s[32:35], s[0:3], 0x620               ; f4280800 fa000620
	v_mul_f32_e32 v6, v6, v6                                    ; 100c0d06
	v_fmac_f32_e32 v6, v7, v7                                   ; 560c0f07
	v_fma_f32 v6, s10, -v6, 1.0 clamp                           ; d54b8006 43ca0c0a
	v_mul_f32_e32 v6, v6, v6                                    ; 100c0d06
	v_mul_f32_e32 v6, s11, v6                                   ; 100c0c0b
	s_waitcnt lgkmcnt(0)                                        ; bf8cc07f
	v_fmac_f32_e32 v1, s12, v6                                  ; 56020c0c
	v_fmac_f32_e32 v4, s13, v6                                  ; 56080c0d
	s_buffer_load_dwordx4 s[8:11], s[0:3], 0x630                ; f4280200 fa000630
	v_fmac_f32_e32 v5, s14, v6                                  ; 560a0c0e
	v_add_f32_e32 v0, v0, v6                                    ; 06000d00
	v_fma_f32 v6, s4, v2, -s16                                  ; d54b0006 80420404
	v_fma_f32 v7, s4, v3, -s17                                  ; d54b0007 80460604
	s_buffer_load_dwordx4 s[12:15], s[0:3], 0x640               ; f4280300 fa000640
	v_mul_f32_e32 v6, v6, v6                                    ; 100c0d06
	v_fmac_f32_e32 v6, v7, v7                                   ; 560c0f07
	v_fma_f32 v6, s18, -v6, 1.0 clamp                           ; d54b8006 43ca0c12
	v_mul_f32_e32 v6, v6, v6                                    ; 100c0d06
	v_mul_f32_e32 v6, s19, v6                                   ; 100c0c13
	v_fmac_f32_e32 v1, s20, v6                                  ; 56020c14
	v_fmac_f32_e32 v4, s21, v6                                  ; 56080c15
	s_buffer_load_dwordx4 s[16:19], s[0:3], 0x650               ; f4280400 fa000650
	v_fmac_f32_e32 v5, s22, v6                                  ; 560a0c16
	v_add_f32_e32 v0, v0, v6                                    ; 06000d00
	v_fma_f32 v6, s4, v2, -s24                                  ; d54b0006 80620404
	v_fma_f32 v7, s4, v3, -s25                                  ; d54b0007 80660604
	s_buffer_load_dwordx4 s[20:23], s[0:3], 0x660               ; f4280500 fa000660
	v_mul_f32_e32 v6, v6, v6                                    ; 100c0d06
	v_fmac_f32_e32 v6, v7, v7                                   ; 560c0f07
	v_fma_f32 v6, s26, -v6, 1.0 clamp                           ; d54b8006 43ca0c1a
	v_mul_f32_e32 v6, v6, v6                                    ; 100c0d06
	v_mul_f32_e32 v6, s27, v6                                   ; 100c0c1b
	v_fmac_f32_e32 v1, s28, v6                                  ; 56020c1c
	v_fmac_f32_e32 v4, s29, v6                                  ; 56080c1d
	s_buffer_load_dwordx4 s[24:27], s[0:3], 0x670               ; f4280600 fa000670
	v_fmac_f32_e32 v5, s30, v6                                  ; 560a0c1e
	v_add_f32_e32 v0, v0, v6                                    ; 06000d00
	v_fma_f32 v6, s4, v2, -s32                                  ; d54b0006 80820404
	v_fma_f32 v7, s4, v3, -s33                                  ; d54b0007 80860604
	s_buffer_load_dwordx4 s[28:31], s[0:3], 0x680               ; f4280700 fa000680
	v_mul_f32_e32 v6, v6, v6                                    ; 100c0d06
	v_fmac_f32_e32 v6, v7, v7                                   ; 560c0f07
	v_fma_f32 v6, s34, -v6, 1.0 clamp                           ; d54b8006 43ca0c22
	v_mul_f32_e32 v6, v6, v6                                    ; 100c0d06
	v_mul_f32_e32 v6, s35, v6                                   ; 100c0c23
	s_waitcnt lgkmcnt(0)                                        ; bf8cc07f
	v_fmac_f32_e32 v1, s8, v6                                   ; 56020c08
	v_fmac_f32_e32 v4, s9, v6                                   ; 56080c09
	s_buffer_load_dwordx4 s[32:35], s[0:3], 0x690               ; f4280800 fa000690
	v_fmac_f32_e32 v5, s10, v6                                  ; 560a0c0a
	v_add_f32_e32 v0, v0, v6                                    ; 06000d00
	v_fma_f32 v6, s4, v2, -s12                                  ; d54b0006 80320404
	v_fma_f32 v7, s4, v3, -s13                                  ; d54b0007 80360604
	s_buffer_load_dwordx4 s[8:11], s[0:3], 0x6a0                ; f4280200 fa0006a0
	v_mul_f32_e32 v6, v6, v6                                    ; 100c0d06
	v_fmac_f32_e32 v6, v7, v7                                   ; 560c0f07
	v_fma_f32 v6, s14, -v6, 1.0 clamp                           ; d54b8006 43ca0c0e
	v_mul_f32_e32 v6, v6, v6                                    ; 100c0d06
	v_mul_f32_e32 v6, s15, v6                                   ; 100c0c0f
	v_fmac_f32_e32 v1, s16, v6                                  ; 56020c10
	v_fmac_f32_e32 v4, s17, v6                                  ; 56080c11
	s_buffer_load_dwordx4 s[12:15], s[0:3], 0x6b0               ; f4280300 fa0006b0
	v_fmac_f32_e32 v5, s18, v6                                  ; 560a0c12
	v_add_f32_e32 v0, v0, v6                                    ; 06000d00
	v_fma_f32 v6, s4, v2, -s20                                  ; d54b0006 80520404
	v_fma_f32 v7, s4, v3, -s21                                  ; d54b0007 80560604
	s_buffer_load_dwordx4 s[16:19], s[0:3], 0x6c0               ; f4280400 fa0006c0
	v_mul_f32_e32 v6, v6, v6                                    ; 100c0d06
	v_fmac_f32_e32 v6, v7, v7                                   ; 560c0f07
	v_fma_f32 v6, s22, -v6, 1.0 clamp                           ; d54b8006 43ca0c16
	v_mul_f32_e32 v6, v6, v6                                    ; 100c0d06
	v_mul_f32_e32 v6, s23, v6                                   ; 100c0c17
	v_fmac_f32_e32 v1, s24, v6                                  ; 56020c18
	v_fmac_f32_e32 v4, s25, v6                                  ; 56080c19
	s_buffer_load_dwordx4 s[20:23], s[0:3], 0x6d0               ; f4280500 fa0006d0
	v_fmac_f32_e32 v5, s26, v6                                  ; 560a0c1a
	v_add_f32_e32 v0, v0, v6                                    ; 06000d00
	v_fma_f32 v6, s4, v2, -s28                                  ; d54b0006 80720404
	v_fma_f32 v7, s4, v3, -s29                                  ; d54b0007 80760604
	s_buffer_load_dwordx4 s[24:27], s[0:3], 0x6e0               ; f4280600 fa0006e0
	v_mul_f32_e32 v6, v6, v6                                    ; 100c0d06
	v_fmac_f32_e32 v6, v7, v7                                   ; 560c0f07
	v_fma_f32 v6, s30, -v6, 1.0 clamp                           ; d54b8006 43ca0c1e
	v_mul_f32_e32 v6, v6, v6                                    ; 100c0d06
	v_mul_f32_e32 v6, s31, v6                                   ; 100c0c1f
	s_waitcnt lgkmcnt(0)                                        ; bf8cc07f
	v_fmac_f32_e32 v1, s32, v6                                  ; 56020c20
	v_fmac_f32_e32 v4, s33, v6                                  ; 56080c21
	s_buffer_load_dwordx4 s[28:31], s[0:3], 0x6f0               ; f4280700 fa0006f0
	v_fmac_f32_e32 v5, s34, v6                                  ; 560a0c22
	v_add_f32_e32 v0, v0, v6                                    ; 06000d00
	v_fma_f32 v6, s4, v2, -s8                                   ; d54b0006 80220404
	v_fma_f32 v7, s4, v3, -s9                                   ; d54b0007 80260604
	s_buffer_load_dwordx4 s[32:35], s[0:3], 0x700               ; f4280800 fa000700
	v_mul_f32_e32 v6, v6, v6                                    ; 100c0d06
	v_fmac_f32_e32 v6, v7, v7                                   ; 560c0f07
	v_fma_f32 v6, s10, -v6, 1.0 clamp                           ; d54b8006 43ca0c0a
	v_mul_f32_e32 v6, v6, v6                                    ; 100c0d06
	v_mul_f32_e32 v6, s11, v6                                   ; 100c0c0b
	v_fmac_f32_e32 v1, s12, v6                                  ; 56020c0c
	v_fmac_f32_e32 v4, s13, v6                                  ; 56080c0d
	s_buffer_load_dwordx4 s[8:11], s[0:3], 0x710                ; f4280200 fa000710
	v_fmac_f32_e32 v5, s14, v6                                  ; 560a0c0e
	v_add_f32_e32 v0, v0, v6                                    ; 06000d00
	v_fma_f32 v6, s4, v2, -s16                                  ; d54b0006 80420404
	v_fma_f32 v7, s4, v3, -s17                                  ; d54b0007 80460604
	s_buffer_load_dwordx4 s[12:15], s[0:3], 0x720               ; f4280300 fa000720
	v_mul_f32_e32 v6, v6, v6                                    ; 100c0d06
	v_fmac_f32_e32 v6, v7, v7                                   ; 560c0f07
	v_fma_f32 v6, s18, -v6, 1.0 clamp                           ; d54b8006 43ca0c12
	v_mul_f32_e32 v6, v6, v6                                    ; 100c0d06
	v_mul_f32_e32 v6, s19, v6                                   ; 100c0c13
	v_fmac_f32_e32 v1, s20, v6                                  ; 56020c14
	v_fmac_f32_e32 v4, s21, v6                                  ; 56080c15
	s_buffer_load_dwordx4 s[16:19], s[0:3], 0x730               ; f4280400 fa000730
	v_fmac_f32_e32 v5, s22, v6                                  ; 560a0c16
	v_add_f32_e32 v0, v0, v6                                    ; 06000d00
	v_fma_f32 v6, s4, v2, -s24                                  ; d54b0006 80620404
	v_fma_f32 v7, s4, v3, -s25                                  ; d54b0007 80660604
	s_buffer_load_dwordx4 s[20:23], s[0:3], 0x740               ; f4280500 fa000740
	v_mul_f32_e32 v6, v6, v6                                    ; 100c0d06
	v_fmac_f32_e32 v6, v7, v7                                   ; 560c0f07
	v_fma_f32 v6, s26, -v6, 1.0 clamp                           ; d54b8006 43ca0c1a
	v_mul_f32_e32 v6, v6, v6                                    ; 100c0d06
	v_mul_f32_e32 v6, s27, v6                                   ; 100c0c1b
	s_waitcnt lgkmcnt(0)                                        ; bf8cc07f
	v_fmac_f32_e32 v1, s28, v6                                  ; 56020c1c
	v_fmac_f32_e32 v4, s29, v6                                  ; 56080c1d
	s_buffer_load_dwordx4 s[24:27], s[0:3], 0x750               ; f4280600 fa000750
	v_fmac_f32_e32 v5, s30, v6                                  ; 560a0c1e
	v_add_f32_e32 v0, v0, v6                                    ; 06000d00
	v_fma_f32 v6, s4, v2, -s32                                  ; d54b0006 80820404
	v_fma_f32 v7, s4, v3, -s33                                  ; d54b0007 80860604
	s_buffer_load_dwordx4 s[28:31], s[0:3], 0x760               ; f4280700 fa000760
	v_mul_f32_e32 v6, v6, v6                                    ; 100c0d06
	v_fmac_f32_e32 v6, v7, v7                                   ; 560c0f07
	v_fma_f32 v6, s34, -v6, 1.0 clamp                           ; d54b8006 43ca0c22
	v_mul_f32_e32 v6, v6, v6                                    ; 100c0d06
	v_mul_f32_e32 v6, s35, v6                                   ; 100c0c23
	v_fmac_f32_e32 v1, s8, v6                                   ; 56020c08
	v_fmac_f32_e32 v4, s9, v6                                   ; 56080c09
	s_buffer_load_dwordx4 s[32:35], s[0:3], 0x770               ; f4280800 fa000770
	v_fmac_f32_e32 v5, s10, v6                                  ; 560a0c0a
	v_add_f32_e32 v0, v0, v6                                    ; 06000d00
	v_fma_f32 v6, s4, v2, -s12                                  ; d54b0006 80320404
	v_fma_f32 v7, s4, v3, -s13                                  ; d54b0007 80360604
	s_buffer_load_dwordx4 s[8:11], s[0:3], 0x780                ; f4280200 fa000780
	v_mul_f32_e32 v6, v6, v6                                    ; 100c0d06
	v_fmac_f32_e32 v6, v7, v7                                   ; 560c0f07
	v_fma_f32 v6, s14, -v6, 1.0 clamp                           ; d54b8006 43ca0c0e
	v_mul_f32_e32 v6, v6, v6                                    ; 100c0d06
	v_mul_f32_e32 v6, s15, v6                                   ; 100c0c0f
	v_fmac_f32_e32 v1, s16, v6                                  ; 56020c10
	v_fmac_f32_e32 v4, s17, v6                                  ; 56080c11
	s_buffer_load_dwordx4 s[12:15], s[0:3], 0x790               ; f4280300 fa000790
	v_fmac_f32_e32 v5, s18, v6                                  ; 560a0c12
	v_add_f32_e32 v0, v0, v6                                    ; 06000d00
	v_fma_f32 v6, s4, v2, -s20                                  ; d54b0006 80520404
	v_fma_f32 v7, s4, v3, -s21                                  ; d54b0007 80560604
	s_buffer_load_dwordx4 s[16:19], s[0:3], 0x7a0               ; f4280400 fa0007a0
	v_mul_f32_e32 v6, v6, v6                                    ; 100c0d06
	v_fmac_f32_e32 v6, v7, v7                                   ; 560c0f07
	v_fma_f32 v6, s22, -v6, 1.0 clamp                           ; d54b8006 43ca0c16
	v_mul_f32_e32 v6, v6, v6                                    ; 100c0d06
	v_mul_f32_e32 v6, s23, v6                                   ; 100c0c17
	s_waitcnt lgkmcnt(0)                                        ; bf8cc07f
	v_fmac_f32_e32 v1, s24, v6                                  ; 56020c18
	v_fmac_f32_e32 v4, s25, v6                                  ; 56080c19
	s_buffer_load_dwordx4 s[20:23], s[0:3], 0x7b0               ; f4280500 fa0007b0
	v_fmac_f32_e32 v5, s26, v6                                  ; 560a0c1a
	v_add_f32_e32 v0, v0, v6                                    ; 06000d00
	v_fma_f32 v6, s4, v2, -s28                                  ; d54b0006 80720404
	v_fma_f32 v7, s4, v3, -s29                                  ; d54b0007 80760604
	s_buffer_load_dwordx4 s[24:27], s[0:3], 0x7c0               ; f4280600 fa0007c0
	v_mul_f32_e32 v6, v6, v6                                    ; 100c0d06
	v_fmac_f32_e32 v6, v7, v7                                   ; 560c0f07
	v_fma_f32 v6, s30, -v6, 1.0 clamp                           ; d54b8006 43ca0c1e
	v_mul_f32_e32 v6, v6, v6                                    ; 100c0d06
	v_mul_f32_e32 v6, s31, v6                                   ; 100c0c1f
	v_fmac_f32_e32 v1, s32, v6                                  ; 56020c20
	v_fmac_f32_e32 v4, s33, v6                                  ; 56080c21
	s_buffer_load_dwordx4 s[28:31], s[0:3], 0x7d0               ; f4280700 fa0007d0
	v_fmac_f32_e32 v5, s34, v6                                  ; 560a0c22
	v_add_f32_e32 v0, v0, v6                                    ; 06000d00
	v_fma_f32 v6, s4, v2, -s8                                   ; d54b0006 80220404
	v_fma_f32 v7, s4, v3, -s9                                   ; d54b0007 80260604
	s_buffer_load_dwordx4 s[32:35], s[0:3], 0x7e0               ; f4280800 fa0007e0
	v_mul_f32_e32 v6, v6, v6                                    ; 100c0d06
	v_fmac_f32_e32 v6, v7, v7                                   ; 560c0f07
	v_fma_f32 v6, s10, -v6, 1.0 clamp                           ; d54b8006 43ca0c0a
	v_mul_f32_e32 v6, v6, v6                                    ; 100c0d06
	v_mul_f32_e32 v6, s11, v6                                   ; 100c0c0b
	v_fmac_f32_e32 v1, s12, v6                                  ; 56020c0c
	v_fmac_f32_e32 v4, s13, v6                                  ; 56080c0d
	s_buffer_load_dwordx4 s[0:3], s[0:3], 0x7f0                 ; f4280000 fa0007f0
	v_fmac_f32_e32 v5, s14, v6                                  ; 560a0c0e
	v_add_f32_e32 v0, v0, v6                                    ; 06000d00
	v_fma_f32 v6, s4, v2, -s16                                  ; d54b0006 80420404
	v_fma_f32 v7, s4, v3, -s17                                  ; d54b0007 80460604
	v_mul_f32_e32 v6, v6, v6                                    ; 100c0d06
	v_fmac_f32_e32 v6, v7, v7                                   ; 560c0f07
	v_fma_f32 v6, s18, -v6, 1.0 clamp                           ; d54b8006 43ca0c12
	v_mul_f32_e32 v6, v6, v6                                    ; 100c0d06
	v_mul_f32_e32 v6, s19, v6                                   ; 100c0c13
	s_waitcnt lgkmcnt(0)                                        ; bf8cc07f
	v_fmac_f32_e32 v1, s20, v6                                  ; 56020c14
	v_fmac_f32_e32 v4, s21, v6                                  ; 56080c15
	v_fmac_f32_e32 v5, s22, v6                                  ; 560a0c16
	v_add_f32_e32 v0, v0, v6                                    ; 06000d00
	v_fma_f32 v6, s4, v2, -s24                                  ; d54b0006 80620404
	v_fma_f32 v7, s4, v3, -s25                                  ; d54b0007 80660604
	v_mul_f32_e32 v6, v6, v6                                    ; 100c0d06
	v_fmac_f32_e32 v6, v7, v7                                   ; 560c0f07
	v_fma_f32 v6, s26, -v6, 1.0 clamp                           ; d54b8006 43ca0c1a
	v_mul_f32_e32 v6, v6, v6                                    ; 100c0d06
	v_mul_f32_e32 v6, s27, v6                                   ; 100c0c1b
	v_fmac_f32_e32 v1, s28, v6                                  ; 56020c1c
	v_fmac_f32_e32 v4, s29, v6                                  ; 56080c1d
	v_fmac_f32_e32 v5, s30, v6                                  ; 560a0c1e
	v_add_f32_e32 v0, v0, v6                                    ; 06000d00
	v_fma_f32 v2, s4, v2, -s32                                  ; d54b0002 80820404
	v_fma_f32 v3, s4, v3, -s33                                  ; d54b0003 80860604
	v_mul_f32_e32 v2, v2, v2                                    ; 10040502
	v_fmac_f32_e32 v2, v3, v3                                   ; 56040703
	v_fma_f32 v2, s34, -v2, 1.0 clamp                           ; d54b8002 43ca0422
	v_mul_f32_e32 v2, v2, v2                                    ; 10040502
	v_mul_f32_e32 v2, s35, v2                                   ; 10040423
	v_fmac_f32_e32 v1, s0, v2                                   ; 56020400
	v_fmac_f32_e32 v4, s1, v2                                   ; 56080401
	v_fmac_f32_e32 v5, s2, v2                                   ; 560a0402
	v_add_f32_e32 v0, v0, v2                                    ; 06000500
	s_mov_b32 s0, 0x3c800000                                    ; be8003ff 3c800000
	v_mul_f32_e32 v1, s0, v1                                    ; 10020200
	v_mul_f32_e32 v4, s0, v4                                    ; 10080800
	v_mul_f32_e32 v2, s0, v5                                    ; 10040a00
	v_mul_f32_e32 v0, s0, v0                                    ; 10000000
	v_cvt_pkrtz_f16_f32_e32 v1, v1, v4                          ; 5e020901
	v_cvt_pkrtz_f16_f32_e32 v0, v2, v0                          ; 5e000102
	exp mrt0 v1, v1, v0, v0 done compr vm                       ; f8001c0f 80800001
	s_endpgm                                                    ; bf810000



Pixel Shader:
*** SHADER STATS ***
Driver pipeline hash: 1692540802127435331
SGPRs: 128
VGPRs: 8
Spilled SGPRs: 0
Spilled VGPRs: 0
Code size: 4752
LDS size: 0
Scratch size: 0
Subgroups per SIMD: 32
Hash: 2012560074
Instructions: 865
Copies: 3
Branches: 0
Latency: 2991
Inverse Throughput: 1418
VMEM Clause: 0
SMEM Clause: 115
Pre-Sched SGPRs: 9
Pre-Sched VGPRs: 8
********************
