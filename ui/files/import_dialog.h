#pragma once

#include "core/tables/import/open_project.h"
#include "ui/kit/qt_session.h"
#include "ui/kit/widgets.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDialog>
#include <QGridLayout>
#include <QLabel>
#include <QSpinBox>
#include <QTableWidget>

namespace plml {

/// Shows how a file is read, and lets the user overrule every guess.
class ImportDialog : public QDialog {
    Q_OBJECT

public:
    ImportDialog(Executor& executor, OpenRequest request, QWidget* parent = nullptr);

    /// Shown above all else.
    void add_caution(const QString& text);
    const OpenRequest& request() const { return request_; }
    bool up_to_date() const { return !worker_.busy(); }

private:
    void add_control(const Option& option);
    /// No texts leave the option to be guessed.
    void set_option(const Option& option, const QStringList& texts);
    void show_guesses(ImportPreview preview);
    void set_role(int column, Role role);
    void update_preview();
    void show_preview(const ImportPreview& preview);
    void show_column(int line, const ImportPreview::Column& column);

    OpenRequest request_;
    ImportPreview preview_;
    /// What is guessed stands above the table, and the values and the switches below it.
    QGridLayout* guesses_ = new QGridLayout;
    QHBoxLayout* values_ = new QHBoxLayout;
    QHBoxLayout* switches_ = new QHBoxLayout;
    QTableWidget* columns_;
    QLabel* problem_ = plain_label();
    QLabel* summary_;
    QPushButton* accept_ = nullptr;
    ImportPreviewer previewer_;  ///< Touched only by the worker.
    Worker worker_;
};

}  // namespace plml
