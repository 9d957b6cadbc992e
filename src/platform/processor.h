/* The processor that dynrtc is compiled for, as file formats and folder names spell it. */
#ifndef DRTC_PROCESSOR_H
#define DRTC_PROCESSOR_H

#if (defined(__x86_64__) && !defined(__ILP32__)) || defined(_M_X64)
#define DRTC_ELF_MACHINE 62
#define DRTC_PE_MACHINE 0x8664
#define DRTC_TRIPLET "x86_64-linux-gnu"
#elif defined(__aarch64__) || defined(_M_ARM64)
#define DRTC_ELF_MACHINE 183
#define DRTC_PE_MACHINE 0xAA64
#define DRTC_TRIPLET "aarch64-linux-gnu"
#elif defined(__powerpc64__) && defined(__LITTLE_ENDIAN__)
#define DRTC_ELF_MACHINE 21
#define DRTC_PE_MACHINE 0
#define DRTC_TRIPLET "powerpc64le-linux-gnu"
#else
/* NVIDIA builds for no other, so every file is another machine's. */
#define DRTC_ELF_MACHINE 0
#define DRTC_PE_MACHINE 0
#define DRTC_TRIPLET "unknown-linux-gnu"
#endif

#endif
