#pragma once

#include "ui/commands/commands.h"
#include "ui/teaching/task_panel.h"

namespace plml {

/// Saves a student's answers, and opens them again. The functions that take a path throw what goes wrong.
class AnswerCommands {
public:
    explicit AnswerCommands(const Shell& shell) : shell_(shell) {}

    /// `opened` is called when the answers have come from a file.
    void add_to(QMenu& menu, const std::function<void()>& opened);

    AnswerBook& book() { return book_; }
    void save_to(const QString& path, const QString& student);
    void open(const QString& path);
    /// False if the user wants to stay.
    bool ask_about_changes();

private:
    bool save();

    Shell shell_;
    AnswerBook book_;
};

}  // namespace plml
