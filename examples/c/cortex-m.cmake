# A toolchain file for a Cortex-M. Your chip's SDK has one of its own.
set(CMAKE_SYSTEM_NAME Generic)
set(CMAKE_C_COMPILER arm-none-eabi-gcc)
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)

# The C code and the Rust target must agree on how floats are passed.
if(GRIDTIME_TARGET MATCHES "hf$")
    set(CMAKE_C_FLAGS_INIT "-ffreestanding -mthumb -mcpu=cortex-m4 -mfloat-abi=hard -mfpu=fpv4-sp-d16")
else()
    set(CMAKE_C_FLAGS_INIT "-ffreestanding -mthumb -mcpu=cortex-m0 -mfloat-abi=soft")
endif()
