#version 460
// So many attributes that their LDS limits a wave32's occupancy.
#define IN(n) layout(location = n) in vec4 a##n;
IN(0) IN(1) IN(2) IN(3) IN(4) IN(5) IN(6) IN(7) IN(8) IN(9) IN(10) IN(11) IN(12) IN(13) IN(14) IN(15)
IN(16) IN(17) IN(18) IN(19) IN(20) IN(21) IN(22) IN(23)
layout(location = 0) out vec4 colour;
void main() {
  colour = a0 + a1 + a2 + a3 + a4 + a5 + a6 + a7 + a8 + a9 + a10 + a11 + a12 + a13 + a14 + a15 + a16 + a17 +
           a18 + a19 + a20 + a21 + a22 + a23;
}
