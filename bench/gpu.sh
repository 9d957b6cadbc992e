#!/usr/bin/env bash
# gpu.sh [TOOLKIT]: on a machine with a GPU and a toolkit of CUDA 13, compares dynrtc with direct linking.
set -euo pipefail
cd "$(dirname "$0")/.."
cuda=${1:-/usr/local/cuda} out=build/gpu
cmake -B $out -DDYNRTC_EXAMPLES=ON "-DDYNRTC_CUDA_HEADERS=$cuda/include" >/dev/null
cmake --build $out -j8 >/dev/null
major=$(awk '/^#define CUDA_VERSION / { print int($3 / 1000) }' "$cuda/include/cuda.h")
line=("-I$cuda/include" "-L$cuda/lib64" "-L$cuda/lib64/stubs" "-Wl,-rpath,$cuda/lib64" -lnvrtc -lcuda -lcudart)

for mode in LEGACY_STREAM CUDA_API_PER_THREAD_DEFAULT_STREAM; do
  cc -O2 -D$mode bench/gpu.c "${line[@]}" -o $out/direct
  cc -O2 -D$mode bench/gpu.c "-L$out/lib/dynrtc/cuda$major" "${line[@]}" -o $out/switched
  for program in direct switched; do
    echo "$mode, $program: $($out/$program results)"
  done
done
for _ in 1 2 3 4 5; do
  echo "Microseconds a launch: direct $($out/direct launches), switched $($out/switched launches)"
done

cat >$out/binds.c <<'END'
#include "../../src/generated/cuda_functions.h"
#include <dlfcn.h>
#include <dynrtc/dynrtc.h>
#include <stdio.h>
int main(void) {
    int exported = 0, bound = 0;
    void *driver = dlopen("libcuda.so.1", RTLD_NOW);
#define COUNT(result, name, ...) \
    exported += !!dlsym(driver, #name); \
    bound += dlsym(driver, #name) && dlsym(driver, #name) == (void *)dynrtc_symbol(NULL, #name);
    DRTC_CUDA_FUNCTIONS(COUNT, COUNT)
    printf("The driver exports %d of the symbols, and %d bind to that export.\n", exported, bound);
    return bound != exported;
}
END
cc -Iinclude $out/binds.c $out/src/libdynrtc.a -ldl -pthread -o $out/binds
$out/binds
cc -Iinclude "-I$cuda/include" bench/gpu_helpers.c "-L$out/lib/dynrtc/cuda$major" -lcuda -o $out/helpers
cache=$(mktemp -d)
$out/helpers "$cuda/lib64/libcudadevrt.a" "$cache"
$out/helpers "$cuda/lib64/libcudadevrt.a" "$cache" | tee $out/second.txt
rm -r "$cache"
grep -q '^10 results came from the cache' $out/second.txt
on_gpu() { "$@" | grep 'GPU'; } # the examples also succeed on the CPU
for mode in LEGACY_STREAM CUDA_API_PER_THREAD_DEFAULT_STREAM; do
  cc -D$mode -DCUDA_VERSION=12020 examples/launch.c -Iinclude/dynrtc/cuda13 thin/dynrtc_{thin,cuda}.c \
    "-Wl,-rpath,$cuda/lib64" -o $out/thin
  on_gpu $out/thin
done
for headers in cuda12 cuda13; do
  cc examples/any_gpu.c -Iinclude -Iinclude/dynrtc/$headers -L$out/lib/dynrtc/$headers -lcuda -o $out/own_headers
  $out/own_headers
done
on_gpu $out/bin/example-launch
$out/bin/example-any_gpu
$out/bin/dynrtc-doctor
$out/bin/dynrtc-doctor $out/switched
$out/bin/dynrtc-doctor $out/thin
