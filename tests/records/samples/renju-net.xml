<?xml version="1.0" encoding="UTF-8"?>
<!-- <game> -->
<games>
<game id="12" rule="25" black="3" white="4" bresult="1" alt="g7" swap="R--R-">
<move>h8 i9 j10 h6 f12</move>
<info>Jõgi &amp; Ōta: a1?</info>
</game>
</games>
