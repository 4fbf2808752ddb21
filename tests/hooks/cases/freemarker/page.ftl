<#-- <b> -->
<#macro field name><input name="${name}" <#if (name?length > 1)>required</#if>></#macro>
<form action="${url("a>b")}">
  <@field name="query"/>
  <#list items as item><label>${item}</label></#list>
  <#noparse><b>${</b></#noparse>
</form>
