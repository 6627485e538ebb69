; One chain of 2,048 FP64 multiply-adds, each in all four slim ALUs.
; Arguments: out, k, c. Every chain starts from the local id and repeats x = x * k + c.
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
    4 x: FMA_64     R2.x, R2.y, R3.y, R3.w
      y: FMA_64     R2.y, R2.y, R3.y, R3.w
      z: FMA_64     ____, R2.y, R3.y, R3.w
      w: FMA_64     ____, R2.x, R3.x, R3.z
    5 x: FMA_64     R2.x, R2.y, R3.y, R3.w
      y: FMA_64     R2.y, R2.y, R3.y, R3.w
      z: FMA_64     ____, R2.y, R3.y, R3.w
      w: FMA_64     ____, R2.x, R3.x, R3.z
    6 x: FMA_64     R2.x, R2.y, R3.y, R3.w
      y: FMA_64     R2.y, R2.y, R3.y, R3.w
      z: FMA_64     ____, R2.y, R3.y, R3.w
      w: FMA_64     ____, R2.x, R3.x, R3.z
    7 x: FMA_64     R2.x, R2.y, R3.y, R3.w
      y: FMA_64     R2.y, R2.y, R3.y, R3.w
      z: FMA_64     ____, R2.y, R3.y, R3.w
      w: FMA_64     ____, R2.x, R3.x, R3.z
    8 x: FMA_64     R2.x, R2.y, R3.y, R3.w
      y: FMA_64     R2.y, R2.y, R3.y, R3.w
      z: FMA_64     ____, R2.y, R3.y, R3.w
      w: FMA_64     ____, R2.x, R3.x, R3.z
    9 x: FMA_64     R2.x, R2.y, R3.y, R3.w
      y: FMA_64     R2.y, R2.y, R3.y, R3.w
      z: FMA_64     ____, R2.y, R3.y, R3.w
      w: FMA_64     ____, R2.x, R3.x, R3.z
   10 x: FMA_64     R2.x, R2.y, R3.y, R3.w
      y: FMA_64     R2.y, R2.y, R3.y, R3.w
      z: FMA_64     ____, R2.y, R3.y, R3.w
      w: FMA_64     ____, R2.x, R3.x, R3.z
   11 x: FMA_64     R2.x, R2.y, R3.y, R3.w
      y: FMA_64     R2.y, R2.y, R3.y, R3.w
      z: FMA_64     ____, R2.y, R3.y, R3.w
      w: FMA_64     ____, R2.x, R3.x, R3.z
ENDLOOP i0 again
done:
ALU:
 12 x: F64_TO_F32 R2.x, R2.y
    y: F64_TO_F32 ____, R2.x
MEM_RAT_CACHELESS_STORE_RAW: RAT(11)[R4].x___, R2
