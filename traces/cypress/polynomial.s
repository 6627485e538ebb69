; A plain list of scalar operations, for `rewrite --pass bundle`: out[i] = p(i) + q(i) * r(i), three cubics.
; Arguments: out, and the coefficients a and b.
MULLO_INT  T0.x, R1.x, KC0[1].x
ADD_INT    R0.x, R0.x, T0.x
U_TO_F     R2.x, R0.x
MULADD_e   R3.x, R2.x, KC1[1].x, 0.25
MULADD_e   R3.x, R3.x, R2.x, 1.5
MULADD_e   R3.x, R3.x, R2.x, -3.0
MULADD_e   R4.x, R2.x, KC1[2].x, 0.75
MULADD_e   R4.x, R4.x, R2.x, -2.0
MULADD_e   R4.x, R4.x, R2.x, 0.5
MULADD_e   R5.x, R2.x, KC1[1].x, -1.25
MULADD_e   R5.x, R5.x, R2.x, 4.0
MULADD_e   R5.x, R5.x, R2.x, 1.0
MUL_e      R4.x, R4.x, R5.x
ADD        R3.x, R4.x, R3.x
LSHR       T0.x, KC1[0].x, 2
ADD_INT    R0.x, R0.x, T0.x
MEM_RAT_CACHELESS_STORE_RAW: RAT(11)[R0].x___, R3
