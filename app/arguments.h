#pragma once

#include "core/api/options.h"
#include "core/project/analysis.h"
#include "core/tables/export/csv.h"

#include <optional>

namespace plml {

/// The flags of `plml`. Each command reads those that it has.
struct CommandArguments {
    std::string command;
    std::string typed;  ///< The command line for a report: quoted for a shell, and without folders.
    OpenRequest open;
    bool json = false;
    int threads = 0;
    Path model;
    Path export_folder;
    Path out;
    int dimensions = 2;
    int row = 0;
    PredictionColumns columns;
    Path predictions;
    std::vector<std::string> varied;

    std::string example;
    std::optional<int> points;
    std::optional<double> noise;
    int seed = 1;
    bool list = false;
    bool test_rows = false;

    ComparisonRequest comparison;
    Path report;

    Path answers_folder;
    std::vector<std::string> lessons;
};

struct ExplorerArguments {
    OpenRequest open;

    int threads = 0;
    ViewRequest view;
    std::optional<bool> dark;
    std::optional<std::array<int, 2>> size;
    bool size_in_millimetres = false;
    std::string title;
    double font_size = 0;
    bool no_legend = false;

    std::string animate = "training";
    Path screenshot;
    Path figure;
    Path animation;
    Path web;
    Path lesson;
    int step = 1;
};

/// Both give nothing if the flags only asked for help or the version, which is then printed. Both throw
/// InputError.
std::optional<CommandArguments> parse_command(int argc, char** argv);
std::optional<ExplorerArguments> parse_explorer(int argc, char** argv);

}  // namespace plml
