#include "ui/dialogs/import_dialog.h"

#include "core/base/text.h"
#include "ui/style/look.h"
#include "ui/style/texts.h"
#include "ui/widgets/widgets.h"

#include <QDialogButtonBox>
#include <QHeaderView>
#include <QLineEdit>
#include <QPushButton>
#include <utility>

namespace plml {
namespace {

/// Its first item is the guess. `given` is what the user has already chosen, if anything.
QComboBox* guess_box(const QString& name, QStringList items, const QString& given) {
    auto* box = new QComboBox;
    box->setObjectName(name);
    if (!given.isEmpty() && !items.contains(given)) items << given;
    box->addItem("guess");
    box->addItems(items);
    box->setCurrentIndex(given.isEmpty() ? 0 : static_cast<int>(items.indexOf(given)) + 1);
    return box;
}

std::string chosen_in(const QComboBox* box) {
    return box->currentIndex() > 0 ? box->currentText().toStdString() : "";
}

QString mark_text(std::optional<char> mark) {
    return mark ? to_qt(separator_name(*mark)) : QString();
}

QString header_text(std::optional<bool> header) {
    if (!header) return {};
    return *header ? "yes" : "no";
}

}  // namespace

ImportDialog::ImportDialog(OpenRequest request, QWidget* parent)
    : QDialog(parent),
      request_(std::move(request)),
      columns_(new QTableWidget(0, 8)),
      problem_(plain_label()),
      summary_(plain_label("Reading…")) {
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
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Open | QDialogButtonBox::Cancel);
    accept_ = buttons->button(QDialogButtonBox::Open);
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(&worker_, &Worker::failed, summary_, &QLabel::setText);

    auto* layout = new QVBoxLayout(this);
    layout->addLayout(format_controls());
    layout->addWidget(columns_, 1);
    layout->addLayout(value_controls());
    layout->addLayout(cell_controls());
    layout->addWidget(problem_);
    layout->addWidget(notes);
    layout->addWidget(buttons);
    resize(940, 640);
    update_preview();
}

void ImportDialog::add_caution(const QString& text) {
    QLabel* label = plain_label(text);
    label->setObjectName("import caution");
    make_bold(label);
    static_cast<QVBoxLayout*>(layout())->insertWidget(0, label);
}

QLayout* ImportDialog::format_controls() {
    const FormatOptions& format = request_.options.format;
    separator_ = guess_box("Separator", {"comma", "semicolon", "tab", "space", "bar", ":"},
                           mark_text(format.separator));
    decimal_ = guess_box("Decimal mark", {"point", "comma"}, mark_text(format.decimal));
    header_ = guess_box("Header", {"yes", "no"}, header_text(format.header));
    encoding_ = guess_box("Encoding",
                          {"UTF-8", "UTF-16LE", "UTF-16BE", "Windows-1252", "Windows-1250", "Windows-1251",
                           "Macintosh", "Shift_JIS", "GB18030", "EUC-KR"},
                          to_qt(format.encoding));
    sheet_ = guess_box("Sheet", {}, to_qt(format.sheet));
    skip_ = new QSpinBox;
    skip_->setObjectName("Lines to skip");
    skip_->setRange(-1, 1'000'000);
    skip_->setValue(format.skip_lines.value_or(-1));
    connect(skip_, &QSpinBox::valueChanged, this, &ImportDialog::read_format);
    auto* grid = new QGridLayout;
    grid->setVerticalSpacing(2);
    int place = 0;
    for (QWidget* control :
         std::initializer_list<QWidget*>{separator_, decimal_, header_, skip_, encoding_, sheet_}) {
        if (const auto* box = qobject_cast<QComboBox*>(control))
            connect(box, &QComboBox::activated, this, &ImportDialog::read_format);
        control->setAccessibleName(control->objectName());
        grid->addWidget(new QLabel(control->objectName()), 0, place);
        grid->addWidget(control, 1, place);
        grid->setColumnStretch(place++, 1);
    }
    return grid;
}

QLayout* ImportDialog::cell_controls() {
    auto* row = new QHBoxLayout;
    const auto add = [&](const QString& text, bool& option) {
        auto* box = new QCheckBox(text);
        box->setObjectName(QString(text).remove('&'));
        box->setChecked(option);
        connect(box, &QCheckBox::toggled, this, [this, &option](bool on) {
            option = on;
            update_preview();
        });
        row->addWidget(box);
    };
    add("&Drop rows with missing cells, instead of filling them", request_.options.columns.drop_missing);
    add("&Keep labels apart that differ only in case or zeros", request_.options.columns.keep_case);
    row->addStretch();
    return row;
}

QLayout* ImportDialog::value_controls() {
    auto* row = new QHBoxLayout;
    const auto add = [&](const QString& caption, QWidget* control) {
        auto* label = new QLabel(caption);
        label->setBuddy(control);
        control->setObjectName(QString(caption).remove('&'));
        control->setAccessibleName(control->objectName());
        row->addWidget(label);
        row->addWidget(control);
    };
    const auto add_list = [&](const QString& caption, const QString& example,
                              std::vector<std::string>& items) {
        auto* field = new QLineEdit(to_qt(joined(items, ",")));
        field->setPlaceholderText(example);
        connect(field, &QLineEdit::textEdited, this, [this, &items](const QString& text) {
            items.clear();
            for (const QString& item : text.split(',', Qt::SkipEmptyParts))
                items.push_back(item.trimmed().toStdString());
            update_preview();
        });
        add(caption, field);
    };
    ColumnOptions& columns = request_.options.columns;
    add_list("&Missing numbers", "such as -999, age=0", columns.missing_values);
    add_list("&Not missing", "such as NA", request_.options.format.not_missing);
    auto* bins = new QSpinBox;
    bins->setRange(1, 100);
    bins->setSpecialValueText(columns.cuts.empty() ? "no" : "as given");
    bins->setSuffix(" classes");
    bins->setValue(columns.bins);
    connect(bins, &QSpinBox::valueChanged, this, [this, &columns](int count) {
        columns.bins = count > 1 ? count : 0;
        columns.cuts.clear();
        update_preview();
    });
    add("Cu&t a label of numbers", bins);
    return row;
}

void ImportDialog::read_format() {
    const auto mark = [](const QComboBox* box) {
        return box->currentIndex() > 0 ? std::optional(separator_named(chosen_in(box))) : std::nullopt;
    };
    request_.options.format = {
        mark(separator_),
        mark(decimal_),
        header_->currentIndex() > 0 ? std::optional(header_->currentIndex() == 1) : std::nullopt,
        skip_->value() >= 0 ? std::optional(skip_->value()) : std::nullopt,
        chosen_in(encoding_),
        chosen_in(sheet_),
        request_.options.format.not_missing};
    // Another layout has other columns, so roles chosen by name would no longer fit.
    ColumnOptions& columns = request_.options.columns;
    columns = columns.without_roles();
    update_preview();
}

void ImportDialog::set_role(int column, Role role) {
    ColumnOptions& options = request_.options.columns;
    const ColumnOptions before = std::exchange(options, options.without_roles());
    for (int index = 0; index < std::ssize(preview_.columns); ++index) {
        ImportPreview::Column& each = preview_.columns[index];
        if (each.role == role && (role == Role::label || role == Role::group)) each.role = Role::ignored;
        if (index == column) each.role = role;
        if (each.role == Role::label) options.label = each.name;
        if (each.role == Role::group) options.group = each.name;
        // An id that was only guessed stays a guess, and so is not handed out.
        const auto is_meant = [&](const std::vector<std::string>& names) {
            return index == column || std::ranges::count(names, each.name) > 0;
        };
        if (each.role == Role::id && (is_meant(before.ids) || !each.names_the_rows))
            options.ids.push_back(each.name);
        if (each.role == Role::ignored && each.names_the_rows) options.ignore.push_back(each.name);
        if (each.role == Role::one_hot) options.one_hot.push_back(each.name);
        if (each.role == Role::feature || each.role == Role::one_hot) options.features.push_back(each.name);
    }
    // With no feature named, the reader would choose some itself.
    for (const ImportPreview::Column& each : preview_.columns) {
        if (options.features.empty() && each.role == Role::ignored) options.ignore.push_back(each.name);
    }
    update_preview();
}

void ImportDialog::update_preview() {
    accept_->setEnabled(false);
    worker_.submit([this, request = request_](const Worker::Context& context) {
        const Control& control = context.until_newer_job;
        const auto read = [&] { return request.read(control); };
        context.publish(
            [this, preview = previewer_.preview(read, request.options, control)] { show_preview(preview); });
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
    const FormatOptions& format = preview.format;
    const auto show_guess = [](QComboBox* box, const QString& used) {
        box->setItemText(0, box->currentIndex() > 0 || used.isEmpty() ? "guess" : "guess: " + used);
    };
    show_guess(separator_, mark_text(format.separator));
    show_guess(decimal_, mark_text(format.decimal));
    show_guess(header_, header_text(format.header));
    show_guess(encoding_, to_qt(format.encoding));
    show_guess(sheet_, to_qt(format.sheet));
    skip_->setSpecialValueText(
        skip_->value() < 0 && format.skip_lines ? QString("guess: %1").arg(*format.skip_lines) : "guess");
    for (const std::string& sheet : preview.sheets) {
        if (sheet_->findText(to_qt(sheet)) < 0) sheet_->addItem(to_qt(sheet));
    }
    sheet_->setEnabled(sheet_->count() > 1);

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
