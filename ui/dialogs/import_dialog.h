#pragma once

#include "core/tables/import/import_preview.h"
#include "core/tables/import/open_project.h"
#include "ui/document/worker.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDialog>
#include <QLabel>
#include <QSpinBox>
#include <QTableWidget>

namespace plml {

/// Shows how a file is read, and lets the user overrule every guess.
class ImportDialog : public QDialog {
    Q_OBJECT

public:
    explicit ImportDialog(OpenRequest request, QWidget* parent = nullptr);

    /// Shown above all else.
    void add_caution(const QString& text);
    const OpenRequest& request() const { return request_; }
    bool up_to_date() const { return !worker_.busy(); }

private:
    QLayout* format_controls();
    QLayout* cell_controls();
    QLayout* value_controls();
    void read_format();
    void set_role(int column, Role role);
    void update_preview();
    void show_preview(const ImportPreview& preview);
    void show_column(int line, const ImportPreview::Column& column);

    OpenRequest request_;
    ImportPreview preview_;
    QComboBox* separator_ = nullptr;
    QComboBox* decimal_ = nullptr;
    QComboBox* header_ = nullptr;
    QComboBox* encoding_ = nullptr;
    QComboBox* sheet_ = nullptr;
    QSpinBox* skip_ = nullptr;
    QTableWidget* columns_;
    QLabel* problem_;
    QLabel* summary_;
    QPushButton* accept_ = nullptr;
    ImportPreviewer previewer_;  ///< Touched only by the worker.
    Worker worker_;
};

}  // namespace plml
