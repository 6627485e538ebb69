v_mov_b32 v39, 1.0
s_endpgm
