#include <plml/plml.h>

#include <iostream>

int main() {
    std::vector<plml::Predictor::Row> rows;
    std::vector<std::string> labels;
    for (int i = 0; i < 60; ++i) {
        rows.push_back({0.1 * i, 0.2 * (i % 4)});
        labels.emplace_back(i % 2 == 0 ? "even" : "odd");
    }
    try {
        const auto model = plml::Predictor::train(rows, labels, {{"anchors", "4"}});
        for (const std::string& label : model.predict({{2.5, 0.41}, {2.4, 0.19}})) std::cout << label << '\n';
    } catch (const plml::Error& error) {
        std::cerr << error.what() << '\n';
        return 1;
    }
    return 0;
}
