<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-scree">
    <comment>Scree world</comment>
    <magic>
      <match type="string" offset="0" value="SCREEWLD"/>
      <match type="string" offset="0" value="SCREEREC"/>
    </magic>
    <glob pattern="*.scree"/>
  </mime-type>
</mime-info>
