; Model-written. The assembler's directives.
.set base, 4
.macro twice op:req, to=1, rest:vararg
  \op v\to, \rest
l\@\():
.ifnb \rest
  .exitm
.endif
.endm
.rept 2
  twice v_add_f32, to=2, v[base+1], -|v3|
.endr
.irpc n, 12
.if (\n << 2) % 3 == 1 && ~base
  s_mov_b32 s\n, table@rel32@lo+4
.elseif \n / 2
  .long 0xbf800000
.else
  s_getreg_b32 s0, hwreg(HW_REG_MODE, 0, 4)
.endif
.endr
.purgem twice
.p2align 4
s_sendmsg sendmsg(MSG_GS_ALLOC_REQ)
s_endpgm
.rodata
table: .fill 2, 4, 7
.ascii "a\101\n"
.quad table
.zero 8
