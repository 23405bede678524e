#pragma once

#include <array>
#include <cstddef>

// A kernel is compiled twice, for plain x86-64 and for AVX2 with FMA, and the loader picks one.
// Only glibc's can, and ThreadSanitizer is not yet running when it does. Under AddressSanitizer, a flattened
// kernel would take minutes to compile.
#if defined(__x86_64__) && defined(__GLIBC__) && !defined(__clang__) && !defined(__SANITIZE_THREAD__) && \
    !defined(__SANITIZE_ADDRESS__)
#define PLML_KERNEL __attribute__((target_clones("arch=x86-64-v3", "default"), flatten))
// Without fused multiplication, for code whose rounding must be the same on every processor.
#define PLML_UNFUSED_KERNEL __attribute__((target_clones("avx2", "default"), flatten))
#else
#define PLML_UNFUSED_KERNEL
#define PLML_KERNEL
#endif

namespace plml::simd {

/// For a template argument, where `Doubles` would lose its low alignment.
using AlignedDoubles = double __attribute__((vector_size(32)));
// Clang lowers the alignment only if the attribute is on the alias, and not on the type.
using Doubles [[gnu::aligned(8)]] = double __attribute__((vector_size(32)));
using Floats [[gnu::aligned(4)]] = float __attribute__((vector_size(32)));
using Ints [[gnu::aligned(4)]] = int __attribute__((vector_size(32)));
static_assert(alignof(Doubles) == alignof(double) && alignof(Floats) == alignof(float));

inline constexpr std::ptrdiff_t double_lanes = 4;
inline constexpr std::ptrdiff_t float_lanes = 8;

constexpr std::ptrdiff_t padded(std::ptrdiff_t count) {
    return (count + double_lanes - 1) / double_lanes * double_lanes;
}

inline const Doubles& at(const double* values) {
    return *reinterpret_cast<const Doubles*>(values);
}

inline Doubles& at(double* values) {
    void* place = values;
    return *static_cast<Doubles*>(place);
}

inline const Floats& at(const float* values) {
    return *reinterpret_cast<const Floats*>(values);
}

inline Floats& at(float* values) {
    void* place = values;
    return *static_cast<Floats*>(place);
}

/// An array of vectors. As a template argument, `Doubles` would lose its alignment.
template <int Count>
class Several {
public:
    const Doubles& operator[](int i) const { return at(values_.data() + i * double_lanes); }
    Doubles& operator[](int i) { return at(values_.data() + i * double_lanes); }

private:
    alignas(32) std::array<double, Count * double_lanes> values_;
};

/// Whether a comparison of two `Doubles` held in any lane.
template <class Mask>
bool any(const Mask& mask) {
    const auto half = __builtin_shufflevector(mask, mask, 0, 1) | __builtin_shufflevector(mask, mask, 2, 3);
    return (half | __builtin_shufflevector(half, half, 1, 0))[0] != 0;
}

inline double sum(const Doubles& v) {
    return (v[0] + v[2]) + (v[1] + v[3]);
}

inline double least(const Doubles& v) {
    const double even = v[0] < v[2] ? v[0] : v[2];
    const double odd = v[1] < v[3] ? v[1] : v[3];
    return even < odd ? even : odd;
}

}  // namespace plml::simd
