#pragma once

#include "core/session/files.h"
#include "core/session/timeline.h"

namespace plml {

/// Takes a student through a lesson, checks each goal after training, and keeps their answers.
class LessonPlayer {
public:
    LessonPlayer(Document& document, const Trainer& trainer, Timeline& timeline, Files& files, Status& status)
        : document_(document), trainer_(trainer), timeline_(timeline), files_(files), status_(status) {}

    void describe(Frame& frame) const;
    void follow();

    /// One of the course by its name, or a file.
    void load(const Path& name);
    void start(const Lesson& lesson, int step) { go_to(std::make_shared<Lesson>(lesson), step); }
    /// Goes to a step of the running lesson, or of the one in the course that has this name.
    void jump(const std::string& name, int step);
    /// Past either end comes the neighbouring lesson, if there is one. Without a lesson, it steps through the
    /// timeline.
    void step_by(int steps);
    void end() { lesson_ = nullptr; }
    /// Answers the step's question. Only the first choice is kept.
    void choose(int choice);
    void save_answers(const Path& path, const std::string& student);
    void open_answers(const Path& path);
    /// Joins them to those that are there. Where both have an answer, theirs counts if they `prevail`.
    void add_answers(const AnswerSheet& more, bool prevail);
    void clear_answers();

private:
    void go_to(const std::shared_ptr<const Lesson>& lesson, int step);
    /// Looks up the answer to the step on show.
    void find_answer();
    void replace_answers(const AnswerSheet& sheet);

    Document& document_;
    const Trainer& trainer_;
    Timeline& timeline_;
    Files& files_;
    Status& status_;
    std::shared_ptr<const Lesson> lesson_;
    int step_ = 0;
    /// The opening of the step's scene. Any other one ends the lesson.
    int opening_ = 0;
    std::weak_ptr<const Snapshot> checked_;
    std::string shortfall_;
    std::shared_ptr<const AnswerSheet> sheet_ = std::make_shared<AnswerSheet>();
    StepAnswer answer_;
    bool unsaved_ = false;
};

}  // namespace plml
