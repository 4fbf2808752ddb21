{* <b> *}
<form action="{$page->url}"{if $open} class="open"{/if}>
{strip}
  <input name="q"
    {if $query} value="{$query|escape:"html"}"{/if}
  >
{/strip}
{literal}<b>{a}</b>{/literal} { <i>text</i> }
</form>
