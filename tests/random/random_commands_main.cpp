// Sends a session seeded random commands, seldom waiting for it, and checks what must always hold.
// Usage: plml-random-commands COMMANDS SEED
// It links without Qt, and so also proves that the core does.

#include "core/base/text.h"
#include "core/data/random.h"
#include "core/project/edits.h"
#include "core/session/session.h"
#include "core/storage/files.h"
#include "core/storage/project_file.h"
#include "core/tables/import/table.h"
#include "core/teach/lesson.h"

#include <fmt/format.h>
#include <unistd.h>

#include <fstream>

namespace plml {
namespace {

void require(bool holds, std::string_view what) {
    if (!holds) throw std::logic_error(std::string(what));
}

/// Projects compare their data by identity, and this compares everything by value.
std::string bytes_of(const Project& project) {
    std::string bytes;
    encode_project({project}, [&](std::string_view part) { bytes += part; });
    return bytes;
}

class Driver {
public:
    Driver(int seed, Executor::Threads threads) : random_(seed, Stream::sampling), executor_(threads) {
        std::filesystem::create_directories(folder_);
        open_example();
    }
    Driver(const Driver&) = delete;
    Driver& operator=(const Driver&) = delete;
    ~Driver() {
        session_.send(&Status::cancel);
        std::error_code ignored;
        std::filesystem::remove_all(folder_, ignored);
    }

    void act() {
        const int choice = random_.below(100);
        if (choice < 30) {
            edit();
        } else if (choice < 55) {
            change_view();
        } else if (choice < 70) {
            chance(2) ? session_.send(&Document::undo) : session_.send(&Document::redo);
        } else if (choice < 78) {
            gesture_ =
                chance(2) ? nullptr : session_.begin_gesture(chance(2) ? &any_of(setting_specs()) : nullptr);
        } else if (choice < 96) {
            use_a_part();
        } else {
            use_files();
        }
        if (frame_.asks_to_save) session_.send(chance(4) ? &Files::stay : &Files::proceed);
        if (chance(3)) executor_.poll();
        if (chance(25)) session_.finish_work();
    }

    void check() {
        gesture_ = nullptr;
        session_.send(&Timeline::close);
        session_.finish_work();
        session_.send(&Files::stay);
        session_.resume();
        session_.finish_work();
        require(!frame_.in_gesture && !frame_.activity.busy, "Something is still going on.");
        check_model();
        check_file();
        check_history();
    }

private:
    bool chance(int one_in) { return random_.below(one_in) == 0; }
    template <class List>
    const typename List::value_type& any_of(const List& list) {
        return list[random_.below(std::ssize(list))];
    }
    const Dataset& data() const { return *frame_.project.data; }
    int any_row() { return data().size() > 0 ? random_.below(data().size()) : 0; }
    int any_id() { return data().size() > 0 ? data().row_numbers[any_row()] : 1; }
    int any_class() { return random_.below(std::ssize(data().schema.classes)); }
    Vector any_place() {
        Vector place =
            data().size() > 0 ? Vector(data().values.row(any_row())) : Vector::Zero(data().dimensions());
        for (double& value : place) value = (std::isnan(value) ? 0 : value) + random_.uniform(-1, 1);
        return place;
    }

    void open_example() {
        const ExampleChoice example{any_of(std::array{"lanes", "rings", "moons", "helices"}),
                                    12 + random_.below(40), 0.05};
        // With few rows to score on, a round takes milliseconds.
        Project project = with_holdout(open_project({.example = example}).project, 0.25);
        session_.send(&Files::open, {chance(8) ? empty_canvas() : project});
    }

    std::string random_table() {
        const int columns = 1 + random_.below(6);
        std::string text;
        for (int column = 0; column < columns; ++column) text += fmt::format("x{},", column);
        text += "class\n";
        for (int row = 0, rows = 4 + random_.below(40); row < rows; ++row) {
            const int label = random_.below(3);
            for (int column = 0; column < columns; ++column)
                text += chance(30) ? "," : fmt::format("{:.2f},", label + random_.uniform(-1, 1));
            text += fmt::format("c{}\n", label);
        }
        return text;
    }

    void set_any_setting() {
        const SettingSpec& spec = any_of(setting_specs());
        double value = spec.choices.empty()
                           ? std::lerp(spec.slider.low, spec.slider.high, std::pow(random_.uniform(), 4))
                           : random_.below(std::ssize(spec.choices));
        if (spec.whole) value = std::round(value);
        if (!spec.choices.empty() || spec.allowed.holds(value))
            session_.send(&Document::edit_settings, "Set",
                          [&](Settings& settings) { settings = with_value(settings, spec, value); });
    }

    void edit() {
        const bool has_rows = data().size() > 0;
        switch (random_.below(16)) {
            case 0: session_.edit("Add", with_points_added, any_place(), any_class()); break;
            case 1: session_.edit("Spray", with_points_sprayed, any_place(), any_class()); break;
            case 2:
                if (has_rows) session_.edit("Move", with_row_moved, any_row(), any_place());
                break;
            case 3: session_.send(&Document::delete_selected_rows); break;
            case 4: session_.send(&Document::relabel_selected_rows, any_class()); break;
            case 5:
                session_.edit("Pin", with_anchor_pinned,
                              random_.below(frame_.project.pinned_anchors.rows() + 1), any_place());
                break;
            case 6: session_.edit("Split", with_holdout, random_.below(3) * 0.2); break;
            case 7:
                chance(2) ? session_.edit("Class", with_class_added)
                          : session_.edit("Classes", with_classes, std::vector{0, 1});
                break;
            case 8: session_.send(&Document::reset_settings); break;
            default: set_any_setting();
        }
    }

    void change_view() {
        const bool on = chance(2);
        switch (random_.below(10)) {
            case 0: session_.send(&ViewState::show_layer, any_of(all_layers), on); break;
            case 1: session_.send(&ViewState::toggle_method, any_of(all_methods)); break;
            case 2: session_.send(&ViewState::show_methods_side_by_side, on); break;
            case 3:
                session_.send(&ViewState::choose_projection,
                              on ? ProjectionKind::embedding : ProjectionKind::slice);
                break;
            case 4: session_.send(&ViewState::set_three_d, on); break;
            case 5: session_.send(&ViewState::show_close_up, on); break;
            case 6: session_.send(&ViewState::place_probe, any_place(), on); break;
            case 7: session_.send(&ViewState::toggle_class, any_class()); break;
            default: session_.send(&ViewState::click_row, any_id(), on);
        }
    }

    void use_a_part() {
        const std::vector<Run> runs = *frame_.runs;
        switch (random_.below(14)) {
            case 0: session_.send(&Timeline::play); break;
            case 1: session_.send(&Timeline::seek, random_.below(60) - 5); break;
            case 2: session_.send(&Timeline::close); break;
            case 3:
                if (frame_.shown_fit()) session_.send(&RunLog::pin, frame_.shown);
                break;
            case 4:
                if (!runs.empty()) session_.send(&RunLog::pin_run, any_of(runs));
                break;
            case 5:
                if (!runs.empty()) session_.send(&RunLog::remove, any_of(runs).number);
                break;
            case 6: session_.send(&RunLog::record_trained); break;
            case 7: session_.send(&Status::cancel); break;
            case 8: session_.resume(); break;
            case 9: session_.send(&HandShaping::start, chance(2) ? Method::global : Method::clustered); break;
            case 10: session_.send(&HandShaping::hand_over); break;
            case 11: session_.send(&HandShaping::take_back); break;
            case 12: session_.send(&LessonPlayer::choose, random_.below(4)); break;
            default: session_.send(&LessonPlayer::step_by, chance(3) ? -1 : 1);
        }
    }

    void use_files() {
        const Path table = folder_ / u8"täble.csv";
        const Path project = folder_ / "project.plml";
        switch (random_.below(8)) {
            case 0: write_file(table, random_table()); [[fallthrough]];
            case 1: session_.send(&Files::load, {.path = table}, {}); break;
            case 2:
                session_.send(&Files::load,
                              {.path = "Pasted", .content = std::make_shared<std::string>(random_table())},
                              {});
                break;
            case 3:
                chance(2) ? session_.send(&Files::reload)
                          : session_.send(&Files::load_test_file, table, "", "");
                break;
            case 4: session_.save(project); break;
            case 5: session_.send(&Files::load, {.path = project}, {}); break;
            case 6: {
                LessonStep step = session_.to_step();
                step.goal = Goal{.accuracy = 60};
                step.question = Question{"Which?", {{"This", "", true}, {"That"}}};
                session_.send(&LessonPlayer::start, {"Own", {step, step}}, 0);
                break;
            }
            default: open_example();
        }
    }

    void check_model() const {
        require(frame_.shown && frame_.shown->project.trains_like(frame_.project),
                "The picture is of another project.");
        if (!frame_.shown->problem.empty()) return;
        require(frame_.trained != nullptr, "Training never finished.");
        const Snapshot cold = trained_snapshot(frame_.project);
        const Fit& fit = *frame_.trained_fit();
        require(same_matrix(fit.model().basis, cold.fit()->model().basis) &&
                    fit.predicted == cold.fit()->predicted && fit.accuracy == cold.fit()->accuracy,
                "The last frame differs from a cold training of " + std::string(fit.model().title()) +
                    " with " + changed_settings_text(frame_.project.settings, {}));
        for (const Pane& pane : frame_.panes) {
            require(pane.role == Pane::Role::pinned || pane.fit() == frame_.shown->fit(pane.method),
                    "A map shows an earlier model.");
        }
    }

    void check_file() {
        std::string bytes;
        const ProjectFile saved = session_.to_save();
        encode_project(saved, [&](std::string_view part) { bytes += part; });
        const ProjectFile reopened = decode_project(bytes);
        require(bytes_of(reopened.project) == bytes_of(saved.project) &&
                    same_matrix(reopened.project.data->values.array().isNaN().select(
                                    0, reopened.project.data->values),
                                data().values.array().isNaN().select(0, data().values)) &&
                    reopened.project.settings == saved.project.settings &&
                    reopened.runs.size() == saved.runs.size(),
                "The saved project reopens changed.");
    }

    /// All the way back, and forward again.
    void check_history() {
        std::vector<std::string> seen;
        while (!frame_.undo_step.empty()) {
            seen.push_back(bytes_of(frame_.project));
            session_.send(&Document::undo);
        }
        for (; !seen.empty(); seen.pop_back()) {
            session_.send(&Document::redo);
            require(bytes_of(frame_.project) == seen.back(), "Redo gives another project.");
        }
        const std::string before = bytes_of(frame_.project);
        const Project kept = frame_.project;
        edit();
        if (frame_.project != kept) session_.send(&Document::undo);
        require(frame_.project == kept && bytes_of(frame_.project) == before, "Undo gives another project.");
    }

    Path folder_ = std::filesystem::temp_directory_path() / fmt::format("plml-random-commands-{}", getpid());
    Random random_;
    Executor executor_;
    Session session_{executor_};
    const Frame& frame_ = session_.frame();
    Token gesture_;
};

}  // namespace

// In place of the readers that need Qt.
// NOLINTNEXTLINE(performance-unnecessary-value-param): the signature is given.
Table read_table(std::string bytes, const FormatOptions& options, const Control& control) {
    return read_delimited(bytes, options, control);
}

}  // namespace plml

int main(int argc, char** argv) {
    using namespace plml;
    const std::vector<std::string> arguments(argv, argv + argc);
    constexpr int round = 500;
    int seed = 0;
    try {
        const int commands = std::stoi(arguments.at(1));
        const int first_seed = std::stoi(arguments.at(2));
        // Rounds on the caller's thread can be repeated exactly, and the others have real races.
        for (seed = first_seed; seed < first_seed + commands / round; ++seed) {
            Driver driver(seed, seed % 4 == 0 ? Executor::Threads::callers : Executor::Threads::background);
            for (int command = 1; command <= round; ++command) {
                driver.act();
                if (command % 50 == 0) driver.check();
            }
        }
        fmt::print("{} commands ran clean.\n", (seed - first_seed) * round);
    } catch (const std::exception& error) {
        std::fprintf(stderr, "Seed %d: %s\n", seed, error.what());
        return 1;
    }
    return 0;
}
