#include "core/session/lesson_player.h"

#include "core/storage/files.h"
#include "core/teach/lesson.h"

#include <utility>

namespace plml {

void LessonPlayer::find_answer() {
    answer_ = lesson_ ? sheet_->at(lesson_->title, step_) : StepAnswer();
    if (!lesson_ || !answer_.solution) return;
    // It may be from another lesson of the same title, and must not keep the student from solving this one.
    const LessonStep& step = lesson_->steps[step_];
    if (!step.goal || !broken_rule(*step.goal, step.scene.project, *answer_.solution).empty())
        answer_.solution.reset();
}

void LessonPlayer::describe(Frame& frame) const {
    const StepAnswer given = lesson_ ? answer_ : StepAnswer();
    frame.lesson = {lesson_, step_, given.choice, given.solution.has_value(), shortfall_, unsaved_, sheet_};
}

void LessonPlayer::follow() {
    if (opening_ != document_.opening()) end();
    const auto trained = lesson_ && document_.gesture() == 0 ? trainer_.trained() : nullptr;
    if (!trained || std::exchange(checked_, trained).lock() == trained) return;
    const LessonStep& step = lesson_->steps[step_];
    if (!step.goal || answer_.solution) return;
    shortfall_ = shortfall(*step.goal, step.scene.project, *trained);
    if (!shortfall_.empty()) return;
    add_answers({.answers = {{{lesson_->title, step_}, {.solution = trained->project}}}}, true);
}

void LessonPlayer::load(const Path& name) {
    status_.run("Opening", [this, name](const Control&) {
        return [this, lesson = load_lesson(name)] { start(lesson, 0); };
    });
}

void LessonPlayer::go_to(const std::shared_ptr<const Lesson>& lesson, int step) {
    files_.propose([this, lesson, step] {
        lesson_ = lesson;
        step_ = std::clamp(step, 0, static_cast<int>(lesson->steps.size()) - 1);
        shortfall_.clear();
        const LessonStep& shown = lesson->steps[step_];
        find_answer();
        ProjectFile scene = shown.scene;
        // What the student has painted comes back.
        if (shown.goal && shown.goal->own_points > 0 && answer_.solution)
            scene = {*answer_.solution, scene.view};
        if (const auto trained = trainer_.trained(); trained && trained->project == scene.project)
            scene.training = trained->fit()->training;
        files_.replace(scene);
        opening_ = document_.opening();
        if (shown.goal && shown.goal->gain > 0 && !document_.view().methods.contains(Method::euclidean))
            document_.change_view(&ViewState::toggle_method, Method::euclidean);
        timeline_.close();
        if (shown.timeline) timeline_.open(*shown.timeline);
        // A beginner has not met the later stages yet.
        if (shown.timeline && lesson->hides_settings) timeline_.stay_in_stage();
    });
}

void LessonPlayer::step_by(int steps) {
    if (!lesson_) {
        timeline_.step_by(steps);
        return;
    }
    const int step = step_ + steps;
    if (step >= 0 && step < std::ssize(lesson_->steps)) {
        jump(lesson_->name, step);
    } else if (const LessonOutline* other = neighbour_of(*lesson_, step < 0 ? -1 : 1)) {
        jump(other->name, step < 0 ? static_cast<int>(other->steps.size()) - 1 : 0);
    } else if (step > 0) {
        end();
    }
}

void LessonPlayer::jump(const std::string& name, int step) {
    if (lesson_) {
        // A lesson invites moving its sliders, so only changed points and anchors are worth a question.
        const Project& project = document_.project();
        const Project& given = lesson_->steps[step_].scene.project;
        const bool is_kept = answer_.solution && answer_.solution->data == project.data;
        if ((project.data == given.data || is_kept) &&
            same_matrix(project.pinned_anchors, given.pinned_anchors) && document_.path().empty())
            document_.mark_saved(project, {});
    }
    lesson_&& name == lesson_->name ? go_to(lesson_, step) : start(load_lesson(name), step);
}

void LessonPlayer::choose(int choice) {
    if (!lesson_ || answer_.choice) return;
    const std::optional<Question>& question = lesson_->steps[step_].question;
    if (!question || choice < 0 || choice >= std::ssize(question->choices)) return;
    add_answers({.answers = {{{lesson_->title, step_}, {.choice = choice}}}}, false);
}

void LessonPlayer::save_answers(const Path& path, const std::string& student) {
    if (sheet_->answers.empty())
        throw InputError("There are no answers to save yet. Reach a goal or answer a question first.");
    AnswerSheet named = *sheet_;
    named.student = student;
    write_file(path, encode_answers(named));
    replace_answers(named);
    status_.remark("Saved " + path_text(path));
}

void LessonPlayer::open_answers(const Path& path) {
    blaming_file(path, [&] { replace_answers(decode_answers(read_file(path))); });
    status_.remark("Your answers from " + path_text(path) + " are back in their lessons.");
}

void LessonPlayer::add_answers(const AnswerSheet& more, bool prevail) {
    AnswerSheet all = prevail ? more : *sheet_;
    all.merge(prevail ? *sheet_ : more);
    all.damage = more.damage;
    replace_answers(all);
    unsaved_ = true;
}

void LessonPlayer::clear_answers() {
    replace_answers({});
    // A goal that the model on show meets would be recorded again at once.
    checked_ = trainer_.trained();
}

void LessonPlayer::replace_answers(const AnswerSheet& sheet) {
    sheet_ = std::make_shared<AnswerSheet>(AnswerSheet{sheet.student, sheet.answers});
    find_answer();
    unsaved_ = false;
    checked_.reset();
    if (!sheet.damage.empty()) status_.fail(sheet.damage);
}

}  // namespace plml
