v_mov_b32 v3, 1.0
s_endpgm
