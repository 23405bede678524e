#pragma once

#include <QMenu>
#include <functional>

namespace plml {

void remember_recent(const QString& path);
void add_recent_menu(QMenu& file_menu, const std::function<void(const QString& path)>& open);

}  // namespace plml
