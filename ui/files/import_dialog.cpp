#include "ui/files/import_dialog.h"

#include "core/base/text.h"
#include "ui/kit/theme.h"

#include <QDialogButtonBox>
#include <QHeaderView>
#include <QLineEdit>
#include <utility>

namespace plml {
namespace {

void add_role(ColumnOptions& options, const ImportPreview::Column& column, bool is_meant) {
    const Role role = column.role;
    if (role == Role::label) options.label += (options.label.empty() ? "" : ",") + column.name;
    if (role == Role::group) options.group = column.name;
    if (role == Role::id && (is_meant || !column.names_the_rows)) options.ids.push_back(column.name);
    if (role == Role::ignored && column.names_the_rows) options.ignore.push_back(column.name);
    if (role == Role::one_hot) options.one_hot.push_back(column.name);
    if (role == Role::feature || role == Role::one_hot) options.features.push_back(column.name);
}

}  // namespace

ImportDialog::ImportDialog(Executor& executor, OpenRequest request, QWidget* parent)
    : QDialog(parent),
      request_(std::move(request)),
      columns_(new QTableWidget(0, 8)),
      summary_(plain_label("Reading…")),
      worker_(executor) {
    setWindowTitle("Import Options");
    columns_->setAccessibleName("Columns");
    columns_->setHorizontalHeaderLabels(
        {"Column", "Use as", "Holds", "Missing", "Row 1", "Row 2", "Row 3", "Row 4"});
    columns_->setEditTriggers(QAbstractItemView::NoEditTriggers);
    columns_->setSelectionMode(QAbstractItemView::NoSelection);
    columns_->setWordWrap(false);
    columns_->setTabKeyNavigation(false);
    make_bold(problem_);
    problem_->hide();
    columns_->horizontalHeader()->setSectionResizeMode(QHeaderView::Stretch);
    for (const auto& [column, width] : {std::pair{0, 170}, {1, 150}, {2, 100}, {3, 70}}) {
        columns_->horizontalHeader()->setSectionResizeMode(column, QHeaderView::Interactive);
        columns_->setColumnWidth(column, width);
    }
    summary_->setObjectName("import summary");
    summary_->setAlignment(Qt::AlignTop);
    QWidget* notes = scrolling(summary_);
    notes->setFixedHeight(7 * fontMetrics().lineSpacing());
    QDialogButtonBox* buttons = dialog_buttons(this, QDialogButtonBox::Open | QDialogButtonBox::Cancel);
    accept_ = buttons->button(QDialogButtonBox::Open);
    worker_.on_failure = [this](const Message& message) { summary_->setText(to_qt(message.text)); };

    guesses_->setVerticalSpacing(2);
    for (const Option& option : options_of(request_.options.columns)) add_control(option);
    for (const Option& option : options_of(request_.options.format)) add_control(option);
    switches_->addStretch();
    setLayout(column_of({guesses_, {columns_, 1}, values_, switches_, problem_, notes, buttons}));
    resize(940, 640);
    update_preview();
}

void ImportDialog::add_caution(const QString& text) {
    QLabel* label = named("import caution", plain_label(text));
    make_bold(label);
    static_cast<QVBoxLayout*>(layout())->insertWidget(0, label);
}

void ImportDialog::add_control(const Option& option) {
    if (option.title.empty()) return;
    const QString title = to_qt(option.title);
    const QString given = to_qt(joined(option.texts(), ","));
    const auto holds = [&]<class... Value>(const Value&...) {
        return (std::holds_alternative<Value*>(option.field) || ...);
    };
    QWidget* control = nullptr;
    if (holds(true)) {
        auto* box = new QCheckBox(title);
        box->setChecked(!option.texts().empty());
        connect(box, &QCheckBox::toggled, this, [this, option](bool on) {
            *std::get<bool*>(option.field) = on;
            update_preview();
        });
        switches_->addWidget(control = box);
    } else if (holds(std::vector<std::string>(), std::vector<double>())) {
        auto* field = new QLineEdit(given);
        field->setPlaceholderText(to_qt(joined(option.proposals, " ")));
        connect(field, &QLineEdit::textEdited, this, [this, option](const QString& text) {
            set_option(option, text.split(',', Qt::SkipEmptyParts));
        });
        control = field;
    } else if (holds(0, std::optional<int>())) {
        // One below the least value stands for none.
        auto* box = new QSpinBox;
        box->setRange(static_cast<int>(option.allowed.low) - 1, static_cast<int>(option.allowed.high));
        box->setSpecialValueText("no");
        box->setSuffix(to_qt(joined(option.proposals, " ")));
        box->setValue(given.isEmpty() ? box->minimum() : given.toInt());
        connect(box, &QSpinBox::valueChanged, this, [this, option](int value) {
            set_option(option, QStringList(option.allowed.holds(value) ? 1 : 0, QString::number(value)));
        });
        control = box;
    } else {
        auto* box = new QComboBox;
        box->addItem("guess");
        for (const std::string& proposal : option.proposals) box->addItem(to_qt(proposal));
        if (!given.isEmpty() && box->findText(given) < 0) box->addItem(given);
        box->setCurrentIndex(std::max(0, box->findText(given)));
        connect(box, &QComboBox::activated, this, [this, option, box](int item) {
            set_option(option, QStringList(item > 0 ? 1 : 0, box->itemText(item)));
        });
        control = box;
    }
    control->setObjectName(to_qt(option.name));
    control->setAccessibleName(QString(title).remove('&'));
    if (holds(true)) return;
    auto* label = new QLabel(title);
    label->setBuddy(control);
    if (option.is_guessed()) {
        const int place = guesses_->count() / 2;
        guesses_->addWidget(label, 0, place);
        guesses_->addWidget(control, 1, place);
        guesses_->setColumnStretch(place, 1);
    } else {
        values_->addWidget(label);
        values_->addWidget(control);
    }
}

void ImportDialog::set_option(const Option& option, const QStringList& texts) {
    // Another layout has other columns, so roles chosen by name would no longer fit.
    if (option.is_guessed()) request_.options.columns = request_.options.columns.without_roles();
    option.clear();
    try {
        for (const QString& text : texts) option.take(text.trimmed().toStdString());
        update_preview();
    } catch (const InputError& error) {
        worker_.cancel();
        show_preview({.problem = error.what()});
    }
}

void ImportDialog::show_guesses(ImportPreview preview) {
    auto* sheet = findChild<QComboBox*>("sheet");
    for (const std::string& name : preview.sheets) {
        if (sheet->findText(to_qt(name)) < 0) sheet->addItem(to_qt(name));
    }
    sheet->setEnabled(sheet->count() > 1);
    for (const Option& option : options_of(preview.format)) {
        const QString guess = option.texts().empty() ? "guess" : "guess: " + to_qt(option.texts().front());
        if (auto* box = findChild<QComboBox*>(to_qt(option.name)))
            box->setItemText(0, box->currentIndex() > 0 ? "guess" : guess);
        if (auto* box = findChild<QSpinBox*>(to_qt(option.name)); box && option.is_guessed())
            box->setSpecialValueText(box->value() > box->minimum() ? "guess" : guess);
    }
}

void ImportDialog::set_role(int column, Role role) {
    for (ImportPreview::Column& each : preview_.columns) {
        if (each.role == role && (role == Role::label || role == Role::group)) each.role = Role::ignored;
    }
    preview_.columns[column].role = role;

    ColumnOptions& options = request_.options.columns;
    // An id that was only guessed stays a guess, and so is not handed out.
    std::vector<std::string> meant = std::exchange(options, options.without_roles()).ids;
    meant.push_back(preview_.columns[column].name);
    for (const ImportPreview::Column& each : preview_.columns)
        add_role(options, each, std::ranges::count(meant, each.name) > 0);
    // With no feature named, the reader would choose some itself.
    for (const ImportPreview::Column& each : preview_.columns) {
        if (options.features.empty() && each.role == Role::ignored) options.ignore.push_back(each.name);
    }
    update_preview();
}

void ImportDialog::update_preview() {
    accept_->setEnabled(false);
    worker_.submit([this, request = request_](const Worker::Context& context) {
        context.publish([this, preview = previewer_.preview(request, context.until_newer_job)] {
            show_preview(preview);
        });
    });
}

void ImportDialog::show_column(int line, const ImportPreview::Column& column) {
    QStringList cells{to_qt(column.name), "", to_qt(kind_name(column.kind)),
                      column.missing > 0 ? to_qt(grouped(column.missing)) : ""};
    for (const std::string& cell : column.first_cells) cells << to_qt(cell).left(200);
    for (int place = 0; place < columns_->columnCount(); ++place) {
        auto* item = new QTableWidgetItem(cells.value(place));
        if (column.role == Role::ignored) item->setForeground(palette().color(QPalette::PlaceholderText));
        columns_->setItem(line, place, item);
    }
    auto* role = qobject_cast<QComboBox*>(columns_->cellWidget(line, 1));
    if (!role) {
        role = new QComboBox;
        // The label comes last, so that arrow keys do not take it from another column on their way.
        for (const auto& [text, choice] : {std::pair{"feature", Role::feature},
                                           {"one-hot features", Role::one_hot},
                                           {"left out", Role::ignored},
                                           {"id", Role::id},
                                           {"group", Role::group},
                                           {"label", Role::label}})
            role->addItem(text, static_cast<int>(choice));
        ignore_wheel_unless_focused(role);
        connect(role, &QComboBox::activated, this,
                [this, line, role] { set_role(line, static_cast<Role>(role->currentData().toInt())); });
        columns_->setCellWidget(line, 1, role);
        setTabOrder(line == 0 ? columns_ : columns_->cellWidget(line - 1, 1), role);
    }
    role->setAccessibleName("Use of " + to_qt(column.name));
    role->setCurrentIndex(role->findData(static_cast<int>(column.role)));
}

void ImportDialog::show_preview(const ImportPreview& preview) {
    const bool keeps_roles =
        !preview.problem.empty() && preview.summary.empty() &&
        preview.columns.size() == preview_.columns.size() &&
        (!request_.options.columns.features.empty() || !request_.options.columns.ignore.empty());
    if (!keeps_roles) preview_ = preview;
    show_guesses(preview);

    // A widget for each of thousands of pixel columns would take longer than reading the file.
    constexpr int most_columns = 1000;
    const int lines = std::min(static_cast<int>(preview_.columns.size()), most_columns);
    columns_->setRowCount(lines);
    for (int line = 0; line < lines; ++line) show_column(line, preview_.columns[line]);
    problem_->setText(to_qt(preview.problem));
    problem_->setVisible(!preview.problem.empty());
    QStringList notes{to_qt(preview.summary)};
    if (lines == most_columns) notes << QString("Only the first %1 columns are listed.").arg(most_columns);
    for (const Message& warning : preview.warnings) notes << to_qt(warning.text);
    notes.removeAll("");
    summary_->setText(notes.join('\n'));
    accept_->setEnabled(preview.problem.empty());
}

}  // namespace plml
