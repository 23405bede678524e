#include "core/io/formats/xlsx_dates.h"

#include <fmt/format.h>

#include <QDate>
#include <QRegularExpression>
#include <cmath>

namespace plml {

namespace {

/// ECMA-376, 18.8.30. The numbers from 27 to 36 and from 50 are East Asian and Thai.
NumberStyle built_in_style(int id) {
    const auto within = [id](int first, int last) { return id >= first && id <= last; };
    if (id == 46 || id == 79) return NumberStyle::duration;
    if (within(18, 21) || within(32, 33) || within(45, 47) || within(75, 76) || id == 78 || id == 80)
        return NumberStyle::time;
    // Of the others, some are dates in one language and times in the next.
    if (id == 22 || within(34, 35) || within(52, 56) || id == 77) return NumberStyle::date_and_time;
    if (within(14, 17) || within(27, 36) || within(50, 58) || within(71, 81)) return NumberStyle::date;
    return NumberStyle::number;
}

}  // namespace

NumberStyle number_style(int format_id, QString code) {
    static const QRegularExpression literals(R"("[^"]*"|[\\_*].|general|am/pm|a/p)");
    static const QRegularExpression elapsed(R"(\[(h+|m+|s+)\])");
    static const QRegularExpression colours_and_locales(R"(\[[^\]]*\])");
    if (code.isEmpty()) return built_in_style(format_id);
    code = code.toLower().remove(literals);
    if (code.contains(elapsed)) return NumberStyle::duration;
    code.remove(colours_and_locales);
    const bool has_time = code.contains('h') || code.contains('s');
    const bool has_date = code.contains('y') || code.contains('d') || (code.contains("mm") && !has_time);
    if (has_time) return has_date ? NumberStyle::date_and_time : NumberStyle::time;
    return has_date ? NumberStyle::date : NumberStyle::number;
}

std::string calendar_text(double days, NumberStyle style, bool from_1904) {
    constexpr qint64 day = 86'400;
    const qint64 seconds = std::llround(std::abs(days) * day);
    const auto clock = [](qint64 time) {
        return fmt::format("{:02}:{:02}:{:02}", time / 3600, time / 60 % 60, time % 60);
    };
    if (style == NumberStyle::duration) return (days < 0 ? "-" : "") + clock(seconds);
    if (style == NumberStyle::time || (style == NumberStyle::date_and_time && seconds < day))
        return clock(seconds % day);
    // The 1900 system counts a 29 February 1900, which never was.
    const QDate epoch = from_1904 ? QDate(1904, 1, 1) : QDate(1899, 12, days >= 0 && days < 60 ? 31 : 30);
    const std::string date =
        epoch.addDays((days < 0 ? -1 : 1) * (seconds / day)).toString(Qt::ISODate).toStdString();
    return style == NumberStyle::date || seconds % day == 0 ? date : date + " " + clock(seconds % day);
}

}  // namespace plml
