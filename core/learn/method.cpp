#include "core/learn/method.h"

#include <algorithm>

namespace plml {

bool MethodSpec::reads(std::string_view setting) const {
    constexpr std::array common{"method", "scale",        "pca",       "seed", "k",
                                "vote",   "class-weight", "threshold", "score"};
    return std::ranges::count(common, setting) > 0 || std::ranges::count(settings, setting) > 0;
}

const MethodSpec& method_spec(Method method) {
#define PLML_ROW(name) name##_method(),
    static const std::array specs{PLML_METHODS(PLML_ROW)};
#undef PLML_ROW
    return specs.at(static_cast<std::size_t>(method));
}

std::vector<Method> compared_methods(Method chosen) {
    std::vector<Method> methods;
    for (const Method method : all_methods) {
        if (method == chosen || method_spec(method).always_compared) methods.push_back(method);
    }
    return methods;
}

}  // namespace plml
