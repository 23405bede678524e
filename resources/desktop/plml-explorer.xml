<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-plml">
    <comment>PLML Explorer project</comment>
    <icon name="plml-explorer"/>
    <magic><match type="string" offset="0" value="\x89PLML"/></magic>
    <glob pattern="*.plml"/>
  </mime-type>
  <mime-type type="application/x-plml-lesson">
    <comment>PLML Explorer lesson</comment>
    <icon name="plml-explorer"/>
    <sub-class-of type="application/json"/>
    <glob pattern="*.lesson"/>
  </mime-type>
</mime-info>
