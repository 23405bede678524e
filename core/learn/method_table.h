#pragma once

#include <array>
#include <set>

// The table of methods, in the order in which they are listed to the user. The row ROW(name) declares
// Method::name, and expects name_method() from a file in core/learn/methods/.
#define PLML_METHODS(ROW) \
    ROW(euclidean)        \
    ROW(global)           \
    ROW(clustered)        \
    ROW(plml)             \
    ROW(lda)              \
    ROW(nca)              \
    ROW(lmnn)             \
    ROW(dann)

namespace plml {

#define PLML_ROW(name) name,
enum class Method { PLML_METHODS(PLML_ROW) };
#undef PLML_ROW

#define PLML_ROW(name) Method::name,
inline constexpr std::array all_methods{PLML_METHODS(PLML_ROW)};
#undef PLML_ROW

using MethodSet = std::set<Method>;

/// Those that are compared unless the user chooses others.
inline MethodSet usual_methods() {
    return {Method::euclidean, Method::global, Method::clustered, Method::plml};
}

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
