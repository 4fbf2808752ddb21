@Component({ selector: "app-badge", template: `<span class="badge">{{ count }}</span>` })
export class Badge {
  example = { template: "<b>text</b>" };
}
