; Model-written. llc turns these into text and into machine code, and the tests hold one against the other.
target triple = "r600--"

@table = addrspace(4) constant [4 x i32] [i32 11, i32 22, i32 33, i32 44]
@shared = internal addrspace(3) global [64 x i32] undef

; out[i] = the steps of 3n + 1 from i + 1 down to 1, read back in reverse through the LDS, plus bias.
define amdgpu_kernel void @collatz(ptr addrspace(1) %out, i8 %bias) {
entry:
  %i = call i32 @llvm.r600.read.tidig.x()
  %first = add i32 %i, 1
  %trivial = icmp eq i32 %i, 0
  br i1 %trivial, label %done, label %loop
loop:
  %n = phi i32 [%first, %entry], [%next, %loop]
  %steps = phi i32 [0, %entry], [%more, %loop]
  %odd = trunc i32 %n to i1
  %triple = mul i32 %n, 3
  %up = add i32 %triple, 1
  %down = lshr i32 %n, 1
  %next = select i1 %odd, i32 %up, i32 %down
  %more = add i32 %steps, 1
  %one = icmp eq i32 %next, 1
  br i1 %one, label %done, label %loop
done:
  %count = phi i32 [0, %entry], [%more, %loop]
  %mine = getelementptr [64 x i32], ptr addrspace(3) @shared, i32 0, i32 %i
  store i32 %count, ptr addrspace(3) %mine
  call void @llvm.r600.group.barrier()
  %mirror = sub i32 63, %i
  %theirs = getelementptr [64 x i32], ptr addrspace(3) @shared, i32 0, i32 %mirror
  %value = load i32, ptr addrspace(3) %theirs
  %wide = zext i8 %bias to i32
  %sum = add i32 %value, %wide
  %to = getelementptr i32, ptr addrspace(1) %out, i32 %i
  store i32 %sum, ptr addrspace(1) %to
  ret void
}

; out[i] = table[i % 4] + 1000 / (i + 1)
define amdgpu_kernel void @lookup(ptr addrspace(1) %out) {
  %i = call i32 @llvm.r600.read.tidig.x()
  %at = and i32 %i, 3
  %entry = getelementptr [4 x i32], ptr addrspace(4) @table, i32 0, i32 %at
  %value = load i32, ptr addrspace(4) %entry
  %divisor = add i32 %i, 1
  %quotient = udiv i32 1000, %divisor
  %sum = add i32 %value, %quotient
  %to = getelementptr i32, ptr addrspace(1) %out, i32 %i
  store i32 %sum, ptr addrspace(1) %to
  ret void
}

define amdgpu_kernel void @floats(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %v = load <4 x float>, ptr addrspace(1) %in
  %a = extractelement <4 x float> %v, i32 0
  %b = extractelement <4 x float> %v, i32 1
  %size = call float @llvm.fabs.f32(float %a)
  %negated = fneg float %size
  %t0 = fmul float %negated, %b
  %t1 = call float @llvm.fma.f32(float %t0, float 3.0, float %b)
  %t2 = call float @llvm.floor.f32(float %t1)
  %t3 = call float @llvm.sin.f32(float %t2)
  %t4 = call float @llvm.cos.f32(float %t3)
  %t5 = call float @llvm.exp2.f32(float %t4)
  %t6 = call float @llvm.log2.f32(float %t5)
  %t7 = call float @llvm.sqrt.f32(float %t6)
  %t8 = call float @llvm.ceil.f32(float %t7)
  %t9 = call float @llvm.rint.f32(float %b)
  %t10 = call float @llvm.maxnum.f32(float %t8, float %t9)
  %t11 = call float @llvm.minnum.f32(float %t10, float 0.5)
  %t12 = call float @llvm.r600.dot4(<4 x float> %v, <4 x float> %v)
  %t13 = fcmp ogt float %t11, %t12
  %t14 = select i1 %t13, float %a, float %t11
  %t15 = fptosi float %t14 to i32
  %t16 = fptoui float %t12 to i32
  %t17 = sitofp i32 %t16 to float
  %t18 = uitofp i32 %t15 to float
  %t19 = fdiv float %t17, %t18
  %t20 = fptrunc float %t19 to half
  store half %t20, ptr addrspace(1) %out
  ret void
}

define amdgpu_kernel void @integers(ptr addrspace(1) %out, ptr addrspace(1) %in, ptr addrspace(3) %local) {
  %v = load <2 x i32>, ptr addrspace(1) %in
  %a = extractelement <2 x i32> %v, i32 0
  %b = extractelement <2 x i32> %v, i32 1
  %t0 = call i32 @llvm.ctpop.i32(i32 %a)
  %t1 = call i32 @llvm.ctlz.i32(i32 %b, i1 true)
  %t2 = call i32 @llvm.cttz.i32(i32 %a, i1 true)
  %t3 = call i32 @llvm.fshr.i32(i32 %t0, i32 %t1, i32 %t2)
  %t4 = call i32 @llvm.smax.i32(i32 %t3, i32 %a)
  %t5 = call i32 @llvm.umin.i32(i32 %t4, i32 %b)
  %t6 = atomicrmw add ptr addrspace(3) %local, i32 %t5 monotonic
  %t7 = atomicrmw umax ptr addrspace(3) %local, i32 %t6 monotonic
  %t8 = atomicrmw xchg ptr addrspace(3) %local, i32 %t7 monotonic
  %t9 = sext i32 %t8 to i64
  %t10 = load i64, ptr addrspace(1) %out
  %t11 = mul i64 %t9, %t10
  %t12 = ashr i64 %t11, %t9
  %t13 = sub i64 %t12, %t10
  store i64 %t13, ptr addrspace(1) %out
  ret void
}
