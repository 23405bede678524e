#include "ui/commands/answer_commands.h"

#include "core/storage/files.h"
#include "core/tables/import/open_project.h"

#include <QInputDialog>
#include <QMessageBox>

namespace plml {
namespace {

constexpr const char* filter = "Answers (*.answers)";

}  // namespace

void AnswerCommands::add_to(QMenu& menu, const std::function<void()>& opened) {
    add_command(shell_, menu, {"save answers", "Save My A&nswers…"}, [this] { save(); });
    add_command(shell_, menu, {"open answers", "&Go On from Saved Answers…"}, [this, opened] {
        if (!ask_about_changes()) return;
        const QString path = ask_open_path(shell_, "Open Your Answers", filter);
        if (!path.isEmpty() && try_reporting(shell_, [&] { open(path); })) opened();
    });
}

void AnswerCommands::save_to(const QString& path, const QString& student) {
    book_.sheet.student = student.toStdString();
    write_file(native_path(path), encode_answers(book_.sheet));
    book_.unsaved = false;
    emit shell_.workspace.remarked("Saved " + path);
}

void AnswerCommands::open(const QString& path) {
    blaming_file(native_path(path), [&] { book_ = {decode_answers(read_file(native_path(path)))}; });
    emit shell_.workspace.remarked("Your answers from " + path + " are back in their lessons.");
}

bool AnswerCommands::save() {
    bool given = false;
    const QString student = QInputDialog::getText(&shell_.window, "Save My Answers",
                                                  "Your &name, for the teacher:", QLineEdit::Normal,
                                                  to_qt(book_.sheet.student), &given);
    const QString path = given ? ask_save_path(shell_, "Save My Answers", to_qt(answers_ending), filter,
                                               QString(student).remove('/'))
                               : QString();
    return !path.isEmpty() && try_reporting(shell_, [&] { save_to(path, student); });
}

bool AnswerCommands::ask_about_changes() {
    return !book_.unsaved || ask_to_save(shell_, "Unsaved Answers", "Save your answers to the lessons?",
                                         [this] { return save(); });
}

}  // namespace plml
