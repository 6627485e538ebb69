; Model-written. It keeps each unit of an RDNA2 chip busy for a moment.
s_mov_b32 s0, s2
s_movk_i32 s1, 0x8000
s_load_dwordx4 s[4:7], s[0:1], 0
s_load_dwordx8 s[8:15], s[0:1], 32
s_load_dwordx4 s[16:19], s[0:1], 64
v_lshlrev_b32 v1, 4, v0
v_cvt_f32_u32 v2, v0
v_rcp_f32 v3, v2
s_mov_b32 s20, 2
s_waitcnt lgkmcnt(0)
top:
buffer_load_dwordx4 v[4:7], v1, s[4:7], 0 offen
image_sample v[8:11], v[2:3], s[8:15], s[16:19] dmask:0xf dim:SQ_RSRC_IMG_2D
s_waitcnt vmcnt(0)
ds_write_b32 v1, v4
s_barrier
v_fma_f64 v[4:5], v[4:5], v[6:7], v[8:9]
buffer_atomic_add v0, off, s[4:7], 0
buffer_store_dword v4, v1, s[4:7], 0 offen
s_sub_u32 s20, s20, 1
s_cbranch_scc0 top
s_endpgm
