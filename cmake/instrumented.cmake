# Builds that watch themselves run. They need clang, and are for this machine only: they compile its
# best vector instruction set alone, which takes a third of the time.
set(HALFWAVE_INSTRUMENT "" CACHE STRING "address (with UBSan and the fuzzer), thread or coverage")
set(instrument_address -fsanitize=address,undefined,fuzzer-no-link -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS)
set(instrument_thread -fsanitize=thread)
set(instrument_coverage -fprofile-instr-generate -fcoverage-mapping)

if(HALFWAVE_INSTRUMENT)
  if(NOT DEFINED instrument_${HALFWAVE_INSTRUMENT})
    message(FATAL_ERROR "HALFWAVE_INSTRUMENT is address, thread or coverage")
  endif()
  set(CMAKE_CXX_FLAGS_RELEASE "-O1 -gline-tables-only -march=native -DHWY_COMPILE_ONLY_STATIC")
  # The warnings are tuned to g++.
  add_compile_options(-w ${instrument_${HALFWAVE_INSTRUMENT}})
  add_link_options(${instrument_${HALFWAVE_INSTRUMENT}})
endif()
