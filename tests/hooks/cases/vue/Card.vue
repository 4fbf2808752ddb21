<script>
export default { data: () => ({ tag: "<b>" }) };
</script>
<template>
  <section :class="{ wide: items.some(item => item.size > 1) }">
    <template v-if="title"><h2>{{ 1 <title ? "a" : "b" }}</h2></template>
    <Transition><p v-pre>{{ <b>raw</b> }}</p></Transition>
    <slot><input/></slot>
  </section>
</template>
