; Two chains of 2,048 FP64 adds, each in two slim ALUs.
; Arguments: out, k, c. Every chain starts from the local id and repeats x = x + k, or x + c.
.loop 0, 256, 0, 1
ALU: KCACHE0(CB0:0-15) KCACHE1(CB1:0-15)
  0 x: F32_TO_F64 R3.x, KC1[1].x
    y: F32_TO_F64 R3.y, 0.0f
    z: F32_TO_F64 R3.z, KC1[2].x
    w: F32_TO_F64 R3.w, 0.0f
    t: U_TO_F     ____, R0.x
  1 x: F32_TO_F64 R2.x, PS
    y: F32_TO_F64 R2.y, 0.0f
    z: F32_TO_F64 R2.z, PS
    w: F32_TO_F64 R2.w, 0.0f
    t: MULLO_INT  ____, R1.x, KC0[1].x
  2 x: LSHR       ____, KC1[0].x, 2
    y: ADD_INT    ____, R0.x, PS
  3 x: ADD_INT    R4.x, PV.x, PV.y
LOOP_NO_AL i0 done
again:
  ; A double lies low dword first, but its operations read the high dword first.
  ALU:
    4 x: ADD_64     R2.x, R2.y, R3.y
      y: ADD_64     R2.y, R2.x, R3.x
      z: ADD_64     R2.z, R2.w, R3.w
      w: ADD_64     R2.w, R2.z, R3.z
    5 x: ADD_64     R2.x, R2.y, R3.y
      y: ADD_64     R2.y, R2.x, R3.x
      z: ADD_64     R2.z, R2.w, R3.w
      w: ADD_64     R2.w, R2.z, R3.z
    6 x: ADD_64     R2.x, R2.y, R3.y
      y: ADD_64     R2.y, R2.x, R3.x
      z: ADD_64     R2.z, R2.w, R3.w
      w: ADD_64     R2.w, R2.z, R3.z
    7 x: ADD_64     R2.x, R2.y, R3.y
      y: ADD_64     R2.y, R2.x, R3.x
      z: ADD_64     R2.z, R2.w, R3.w
      w: ADD_64     R2.w, R2.z, R3.z
    8 x: ADD_64     R2.x, R2.y, R3.y
      y: ADD_64     R2.y, R2.x, R3.x
      z: ADD_64     R2.z, R2.w, R3.w
      w: ADD_64     R2.w, R2.z, R3.z
    9 x: ADD_64     R2.x, R2.y, R3.y
      y: ADD_64     R2.y, R2.x, R3.x
      z: ADD_64     R2.z, R2.w, R3.w
      w: ADD_64     R2.w, R2.z, R3.z
   10 x: ADD_64     R2.x, R2.y, R3.y
      y: ADD_64     R2.y, R2.x, R3.x
      z: ADD_64     R2.z, R2.w, R3.w
      w: ADD_64     R2.w, R2.z, R3.z
   11 x: ADD_64     R2.x, R2.y, R3.y
      y: ADD_64     R2.y, R2.x, R3.x
      z: ADD_64     R2.z, R2.w, R3.w
      w: ADD_64     R2.w, R2.z, R3.z
ENDLOOP i0 again
done:
ALU:
 12 x: ADD_64     ____, R2.y, R2.w
    y: ADD_64     ____, R2.x, R2.z
 13 x: F64_TO_F32 R2.x, PV.y
    y: F64_TO_F32 ____, PV.x
MEM_RAT_CACHELESS_STORE_RAW: RAT(11)[R4].x___, R2
