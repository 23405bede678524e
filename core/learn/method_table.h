#pragma once

#include <array>

// The table of methods, in the order in which they are listed to the user. The row ROW(name) declares
// Method::name, and expects name_method() from core/learn/methods/name.cpp.
#define PLML_METHODS(ROW) \
    ROW(euclidean)        \
    ROW(global)           \
    ROW(clustered)        \
    ROW(plml)

namespace plml {

#define PLML_ROW(name) name,
enum class Method { PLML_METHODS(PLML_ROW) };
#undef PLML_ROW

#define PLML_ROW(name) Method::name,
inline constexpr std::array all_methods{PLML_METHODS(PLML_ROW)};
#undef PLML_ROW

/// A value for each method.
template <class T>
class PerMethod {
public:
    T& operator[](Method method) { return values_.at(static_cast<std::size_t>(method)); }
    const T& operator[](Method method) const { return values_.at(static_cast<std::size_t>(method)); }

private:
    std::array<T, all_methods.size()> values_{};
};

}  // namespace plml
