; Two chains of 1,024 multiply-adds.
; Arguments: out, k, c. Every chain starts from the local id and repeats x = x * k + c.
.loop 0, 128, 0, 1
ALU: KCACHE0(CB0:0-15) KCACHE1(CB1:0-15)
  0 x: LSHR       R4.x, KC1[0].x, 2
    t: MULLO_INT  ____, R1.x, KC0[1].x
  1 x: ADD_INT    R4.x, R4.x, PS
    t: U_TO_F     ____, R0.x
  2 x: ADD        R2.x, PS, 0.0f
    y: ADD        R2.y, PS, 0.5
LOOP_NO_AL i0 done
again:
  ALU: KCACHE0(CB1:0-15)
    3 x: MULADD_e   R2.x, R2.x, KC0[1].x, KC0[2].x
      y: MULADD_e   R2.y, R2.y, KC0[1].x, KC0[2].x
    4 x: MULADD_e   R2.x, R2.x, KC0[1].x, KC0[2].x
      y: MULADD_e   R2.y, R2.y, KC0[1].x, KC0[2].x
    5 x: MULADD_e   R2.x, R2.x, KC0[1].x, KC0[2].x
      y: MULADD_e   R2.y, R2.y, KC0[1].x, KC0[2].x
    6 x: MULADD_e   R2.x, R2.x, KC0[1].x, KC0[2].x
      y: MULADD_e   R2.y, R2.y, KC0[1].x, KC0[2].x
    7 x: MULADD_e   R2.x, R2.x, KC0[1].x, KC0[2].x
      y: MULADD_e   R2.y, R2.y, KC0[1].x, KC0[2].x
    8 x: MULADD_e   R2.x, R2.x, KC0[1].x, KC0[2].x
      y: MULADD_e   R2.y, R2.y, KC0[1].x, KC0[2].x
    9 x: MULADD_e   R2.x, R2.x, KC0[1].x, KC0[2].x
      y: MULADD_e   R2.y, R2.y, KC0[1].x, KC0[2].x
   10 x: MULADD_e   R2.x, R2.x, KC0[1].x, KC0[2].x
      y: MULADD_e   R2.y, R2.y, KC0[1].x, KC0[2].x
ENDLOOP i0 again
done:
ALU:
 11 x: ADD_INT    R4.x, R4.x, R0.x
    t: ADD        R2.x, R2.x, R2.y
MEM_RAT_CACHELESS_STORE_RAW: RAT(11)[R4].x___, R2
