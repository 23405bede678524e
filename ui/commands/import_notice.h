#pragma once

#include "core/project/project.h"
#include "ui/widgets/notice_bar.h"

namespace plml {

/// What was read, and what was guessed.
QString import_notice(const Project& project);

/// The first few offers, each with a button that calls `accept`.
std::vector<NoticeBar::Question> questions_for(const std::vector<Ambiguity>& ambiguities,
                                               const std::function<void(const Ambiguity&)>& accept);

/// For a button, and for the undo history.
QString remedy_title(const Ambiguity& ambiguity);

}  // namespace plml
