<script>
  export let items = ["<b>"], tag = "h2";
</script>

<svelte:head><title>Cards</title></svelte:head>
<svelte:element this={tag}>Cards</svelte:element>
{#each items as item}
  <button {...$$restProps} on:click={() => alert("}")} title="{item.length > 1 ? "a" : "b"}">{item}</button>
{/each}
