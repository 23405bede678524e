#pragma once

#include "ui/export/animation.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDialog>
#include <QDoubleSpinBox>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>

namespace plml {

/// Asks how a figure or an animation should look, beside a preview that follows every change.
class FigureDialog : public QDialog {
public:
    /// With `kinds`, it is for an animation.
    FigureDialog(Executor& executor, std::function<Figure(const FigureOptions&)> make_figure,
                 const FigureOptions& start, const std::vector<AnimationKind>& kinds, QWidget* parent);

    FigureOptions options() const;
    std::string animation() const { return kind_->currentData().toString().toStdString(); }
    const Worker& worker() const { return worker_; }

private:
    void add_size_rows(QFormLayout& form, bool for_paper_too);
    void show_size(const FigureOptions& options);
    void update_preview();

    std::function<Figure(const FigureOptions&)> make_figure_;
    QComboBox* kind_ = new QComboBox;
    QComboBox* unit_ = new QComboBox;
    QDoubleSpinBox* width_ = new QDoubleSpinBox;
    QDoubleSpinBox* height_ = new QDoubleSpinBox;
    QDoubleSpinBox* font_ = new QDoubleSpinBox;
    QLineEdit* title_ = new QLineEdit;
    QComboBox* theme_ = new QComboBox;
    QCheckBox* legend_ = new QCheckBox("&Legend");
    QCheckBox* overlay_ = new QCheckBox("P&robe and selection");
    QLabel* preview_ = new QLabel("Drawing…");
    /// The worker's alone.
    decltype(Figure::volumes) volumes_ = Figure().volumes;
    Worker worker_;
};

}  // namespace plml
