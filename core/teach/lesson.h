#pragma once

#include "core/live/snapshot.h"
#include "core/tables/import/open_project.h"

#include <optional>
#include <span>
#include <string>

// Lessons: their goals and questions, their file, which docs/formats.md describes, and the built-in course.

namespace plml {

/// What a lesson's step asks the student to reach. All parts that are set must hold.
struct Goal {
    /// The least accuracy, in percent.
    double accuracy = 0;
    /// The least lead over Euclidean distance with the same vote, in percentage points.
    double gain = 0;
    /// A setting that must lie within `allowed`, or empty.
    std::string setting;
    Interval allowed{0, HUGE_VAL};
    /// If not 0, the student paints the data, and at least so many points must be held out. Otherwise the
    /// step's own data must be used.
    int own_points = 0;
    /// Whether another method than the step's own may meet it.
    bool any_method = false;
};

/// "Reach 95% accuracy, with Anchors at most 4."
std::string goal_text(const Goal& goal);

/// What rules out an attempt at the goal of a step that began with `given`, whatever it scores. Empty if
/// nothing does.
std::string broken_rule(const Goal& goal, const Project& given, const Project& attempt);
/// What keeps a finished training from meeting the goal of a step that began with `given`. Empty if it is
/// met. A goal with a gain needs the snapshot's Euclidean fit. A score may fall short by `slack`, a share of
/// the scored rows that is rounded up to whole rows.
std::string shortfall(const Goal& goal, const Project& given, const Snapshot& attempt, double slack = 0);

/// The same for a project, which is trained from cold.
std::string shortfall(const Goal& goal, const Project& given, const Project& attempt, double slack = 0,
                      const Control& control = {});

inline constexpr std::string_view lesson_ending = ".lesson";

inline constexpr std::size_t most_lesson_controls = 3;

struct Question {
    struct Choice {
        std::string text;
        std::string feedback;
        bool right = false;

        bool operator==(const Choice&) const = default;
    };

    std::string text;
    std::vector<Choice> choices;

    bool operator==(const Question&) const = default;
};

/// Its texts, and its question's, are captions: see caption.h.
struct LessonStep {
    std::string text;    ///< What to look at.
    std::string action;  ///< What to try.
    ProjectFile scene;
    std::string tool;                   ///< The tool in hand, by name, if not the usual one.
    std::vector<std::string> controls;  ///< The settings to offer beside the text.
    /// The stage at whose start the timeline stands, if it is open.
    std::optional<Stage> timeline;
    std::optional<Goal> goal;
    std::optional<Question> question;
};

struct Lesson {
    std::string title;
    std::vector<LessonStep> steps;
    /// Whether the panel of all settings is put away, so that a beginner meets only the steps' own controls.
    bool hides_settings = false;
    /// Its name in the built-in course, if it is from there. It is not saved.
    std::string name;
};

/// Throws InputError if a goal or a question is incomplete.
void require_sound_tasks(const LessonStep& step);

/// Throws InputError.
Lesson decode_lesson(std::string_view text);
/// Each scene goes in whole, so the file needs nothing beside it.
std::string encode_lesson(const Lesson& lesson);

/// A lesson without its scenes, which take long to make.
struct LessonOutline {
    struct Step {
        bool has_goal = false;
        bool has_question = false;
    };

    std::string name;
    std::string title;
    std::vector<Step> steps;
};
LessonOutline outline_of(const Lesson& lesson);

/// The program's own lessons, in the order in which they are taught.
std::span<const LessonOutline> course();
/// The one that comes so many places after this one there, or null.
const LessonOutline* neighbour_of(const Lesson& lesson, int places);
/// A name for the whole course, which starts at its first lesson.
inline constexpr std::string_view whole_course = "all";

/// One of the course, by its name, or else a file. Throws InputError.
Lesson load_lesson(const Path& name);

/// A real data set that is built into the programs.
struct Sample {
    const char* name;
    const char* title;
    std::optional<ImageShape> image;
};

std::span<const Sample> samples();

/// Opens it as the window opens a file. Throws InputError for an unknown name.
OpenRequest sample_request(std::string_view name);

/// A file of resources/ that is built in, by its path there. cmake/Embed.cmake writes the definition.
std::string built_in_file(const std::string& path);

}  // namespace plml
