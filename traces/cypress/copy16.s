; Copies 16 bytes a lane.
; Arguments: in, out. A fetch counts elements, and a store counts dwords.
ALU: KCACHE0(CB0:0-15) KCACHE1(CB1:0-15)
  0 x: LSHR       T0.x, KC1[0].x, 4
    t: MULLO_INT  ____, R1.x, KC0[1].x
  1 x: ADD_INT    ____, R0.x, PS
    y: LSHR       T0.y, KC1[1].x, 2
  2 x: ADD_INT    R0.x, T0.x, PV.x
    y: LSHL       ____, PV.x, 2
  3 x: ADD_INT    R1.x, T0.y, PV.y
TEX:
  4 VFETCH R0, R0.x, fc175 MEGA(16)
MEM_RAT_CACHELESS_STORE_RAW: RAT(11)[R1], R0
