#include "core/learn/method.h"

#include "core/base/text.h"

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

std::vector<Method> compared_methods(MethodSet methods, Method own) {
    methods.insert(own);
    return {methods.begin(), methods.end()};
}

MethodSet methods_named(const std::vector<std::string>& lists) {
    MethodSet methods;
    for (const std::string& name : split(joined(lists, ","), ',')) {
        if (name == "all") return {all_methods.begin(), all_methods.end()};
        if (!lists.empty()) methods.insert(static_cast<Method>(setting_spec("method").parse(name)));
    }
    return methods;
}

}  // namespace plml
